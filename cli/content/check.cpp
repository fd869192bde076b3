#include "games/frontline/content/check.hpp"

#include <algorithm>
#include <system_error>

#include "cli/content/lookup.hpp"
#include "cli/content/options.hpp"
#include "games/frontline/content/files.hpp"
#include "protocol/files.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

namespace fs = std::filesystem;
using frontline::ContentKind;
using frontline::ContentLibrary;
using frontline::ContentText;
using frontline::Fault;

// The YAML files in a folder and in its maps/, rules/ and so on.
Result<std::vector<fs::path>> list_folder(const fs::path& root) {
  std::vector<fs::path> paths;
  std::vector folders{root};
  for (const ContentKind kind : frontline::content_kinds) folders.push_back(root / folder_of(kind));
  for (const fs::path& folder : folders) {
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
      const bool hidden = entry.path().filename().string().starts_with('.');
      if (!hidden && frontline::is_yaml_file_name(entry.path())) paths.push_back(entry.path());
    }
    if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
      return fail("cannot list {}: {}", folder.string(), error.message());
    }
  }
  if (paths.empty()) return fail("holds no .yaml files, nor do its maps/, rules/, missions/ and campaigns/");
  std::ranges::sort(paths);
  return paths;
}

struct Gathered {
  std::vector<ContentText> files;
  std::set<Fault> faults;

  void add_file(const fs::path& path) {
    if (auto text = read_file(path, frontline::max_content_file_bytes)) {
      files.push_back({path.string(), std::move(*text)});
    } else {
      add_fault(path, text.error());
    }
  }

  void add(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
      add_file(path);
    } else if (const auto paths = list_folder(path)) {
      for (const fs::path& file : *paths) add_file(file);
    } else {
      add_fault(path, paths.error());
    }
  }

  void add_fault(const fs::path& path, const Error& error) {
    faults.insert({printable(path.string()), 0, "", printable(error.message)});
  }
};

}  // namespace

Report report_of(const frontline::ContentCheck& check) {
  Report report;
  report.facts["maps"] = check.maps;
  report.facts["rulesets"] = check.rulesets;
  report.facts["missions"] = check.missions;
  report.facts["campaigns"] = check.campaigns;
  report.details["faults"] = Json::array();
  std::string lines;
  for (const Fault& fault : check.faults) {
    report.details["faults"].push_back(fault_json(fault));
    lines += "\n" + fault.text();
  }
  if (const std::size_t count = check.faults.size(); count > 0) {
    report.failure = Error{fmt::format("found {} fault{}:{}", count, count == 1 ? "" : "s", lines)};
  }
  return report;
}

Result<Report> run(const ContentCheckOptions& options) {
  ContentLibrary library;
  Gathered gathered;
  if (options.paths.empty()) gathered.files = library.all();
  for (const std::string& path : options.paths) gathered.add(path);
  for (const std::string& path : options.paths) {
    if (const auto added = library.add_companions(path); !added) gathered.add_fault(path, added.error());
  }
  // A file may name those that are checked with it.
  for (const ContentText& file : options.paths.empty() ? std::vector<ContentText>{} : gathered.files) {
    if (const auto kind = frontline::kind_of(file))
      library.add(*kind, fs::path(file.origin).stem().string(), file);
  }

  const auto rules_file =
      name_in(library, ContentKind::rules, options.rules).and_then([&](const std::string& name) {
        return library.find(ContentKind::rules, name);
      });
  if (!rules_file) return pass_on(rules_file);
  frontline::Faults faults;
  const auto rules =
      frontline::read_rules(*rules_file, std::bind_front(&ContentLibrary::find, &library), faults);

  frontline::ContentCheck check = frontline::check_content(gathered.files, library, rules);
  check.faults.insert(faults.all().begin(), faults.all().end());
  check.faults.merge(gathered.faults);
  return report_of(check);
}

}  // namespace muster::cli
