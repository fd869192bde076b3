#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/serve/values.hpp"

// The one table from which come the config's keys, the variables, the flags and the commented sample.
namespace muster::cli::hosting {

struct Config;

enum class Shape { word, path, toggle, list };
enum class Applies { on_reload, on_restart };

struct Setting {
  std::string key;
  // The default, as a variable would give it.
  std::string_view usual;
  Applies applies;
  // Its first sentence is for --help.
  std::string_view help;
  std::string_view section;
  Shape shape;
  std::string_view value_name;
  std::function<Result<>(Config&, const Words&)> read;
  // A list's flag is given once for each item, and named for one.
  std::string_view item_name;

  Result<> check(const Words& words) const;
  std::string flag() const;
  std::string variable() const;
  std::string_view summary() const { return help.substr(0, help.find(". ")); }
  // Of a variable or the default: a list's items have commas or spaces between them.
  Words words_of(std::string_view text) const;
};

const std::vector<Setting>& settings();

// A config file with every setting at its default, and commented out.
std::string sample_config();

// What the command line says about the settings.
struct Sources {
  std::optional<std::string> file;
  std::map<std::string, Words> flags;
  // Empty if the user has no home.
  std::string usual_data_dir;
};

}  // namespace muster::cli::hosting
