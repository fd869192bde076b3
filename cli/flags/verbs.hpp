#pragma once

#include <any>
#include <list>

#include <CLI/CLI.hpp>

#include "cli/command_line.hpp"
#include "protocol/text.hpp"

namespace muster::cli::flags {

// The program's verbs, and the options that their flags fill in.
class Verbs {
 public:
  explicit Verbs(std::string program) : program_(std::move(program)) {
    app_.set_version_flag("--version", "muster " MUSTER_VERSION);
    app_.get_formatter()->column_width(28);
  }

  const std::string& program() const { return program_; }

  // Options that live as long as this does.
  template <class Options>
  Options& keep() {
    return std::any_cast<Options&>(options_.emplace_back(Options{}));
  }

  // A word that only leads to other verbs.
  CLI::App& add_family(const std::string& name, const std::string& help) {
    CLI::App& family = *app_.add_subcommand(name, help);
    family.preparse_callback([this, &family](std::size_t) {
      request_ = WrongUsage{family.get_name() + " needs one of: " + verbs_of(family)};
    });
    return family;
  }

  // The verb is carried out by `run(options)`, once `check` has thrown nothing.
  template <class Options>
  CLI::App& add(CLI::App& family, const std::string& name, const std::string& help, Options& options,
                std::function<void()> check = {}) {
    CLI::App& verb = *family.add_subcommand(name, help);
    family.require_subcommand(0, 1);
    verb.add_flag("--json")->description("End standard output with the result as one JSON object");
    verb.callback([this, &options, check = std::move(check)] {
      if (check) check();
      request_ =
          Job{options, [](const std::any& chosen) { return run(std::any_cast<const Options&>(chosen)); }};
    });
    return verb;
  }

  template <class Options>
  CLI::App& add(const std::string& name, const std::string& help, Options& options,
                std::function<void()> check = {}) {
    return add(app_, name, help, options, std::move(check));
  }

  Request parse(int argc, const char* const* argv) {
    request_ = WrongUsage{"a verb is needed: " + verbs_of(app_)};
    try {
      app_.parse(argc, argv);
      return request_;
    } catch (const CLI::CallForVersion& version) {
      return ShowText{version.what() + std::string("\n")};
    } catch (const CLI::CallForHelp&) {
      return ShowText{app_.help()};
    } catch (const CLI::ParseError& error) {
      return WrongUsage{printable(error.what())};
    }
  }

 private:
  static std::string verbs_of(const CLI::App& family) {
    std::string names;
    for (const CLI::App* verb : family.get_subcommands({}))
      names.append(names.empty() ? "" : ", ").append(verb->get_name());
    return names;
  }

  std::string program_;
  CLI::App app_{"Muster: a dedicated server for lockstep games", "muster"};
  std::list<std::any> options_;
  Request request_;
};

}  // namespace muster::cli::flags
