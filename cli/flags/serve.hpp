#pragma once

#include "cli/flags/readers.hpp"
#include "cli/serve/options.hpp"

namespace muster::cli::flags {

inline void add_setting(CLI::App& verb, const hosting::Setting& setting, hosting::Sources& sources) {
  const auto take = [&setting, &sources](const hosting::Words& words) {
    require(setting.check(words), setting.flag());
    sources.flags[setting.key] = words;
  };
  const std::string summary(setting.summary());
  const std::string help = setting.usual.empty() ? summary : fmt::format("{} [{}]", summary, setting.usual);
  CLI::Option* option = nullptr;
  if (setting.shape == hosting::Shape::toggle) {
    const auto set = [take](std::int64_t count) { take({count > 0 ? "true" : "false"}); };
    option = verb.add_flag_function(fmt::format("{},!--no-{}", setting.flag(), setting.flag().substr(2)), set,
                                    help);
  } else if (setting.shape == hosting::Shape::list) {
    option = verb.add_option_function<hosting::Words>(setting.flag(), take, help)->allow_extra_args(false);
  } else {
    option = verb.add_option_function<std::string>(
        setting.flag(), [take](const std::string& word) { take({word}); }, help);
  }
  option->type_name(std::string(setting.value_name))->group(std::string(setting.section));
}

inline void add_config(CLI::App& verb, hosting::Sources& sources, const std::string& help) {
  sources.usual_data_dir = default_data_dir();
  add_text(verb, "--config", sources.file, help)->type_name("FILE");
}

inline void add_serve(Verbs& verbs) {
  auto& serve = verbs.keep<ServeOptions>();
  serve.program = verbs.program();
  CLI::App& verb = verbs.add("serve", "Host matches until stopped", serve);
  add_config(verb, serve.sources, "Settings in YAML, which MUSTER_* variables and then flags override");
  CLI::Option* const check =
      verb.add_flag("--check", serve.check, "Report the faults of the settings and their files, and exit");
  verb.add_flag("--print-config", serve.print_config, "Print a commented config of the defaults, and exit")
      ->excludes(check);
  for (const hosting::Setting& setting : hosting::settings()) add_setting(verb, setting, serve.sources);
}

}  // namespace muster::cli::flags
