// determinism-pins update: rewrites the files of pins and of scenes.
// determinism-pins export DIRECTORY: writes each pinned match's scenario there, under the match's name.
#include <exception>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "tests/determinism/pinned_match.hpp"
#include "tests/determinism/pinned_scene.hpp"
#include "tests/determinism/runner/scenario_text.hpp"

namespace muster::test {
namespace {

void write_text(const std::string& path, const std::ostringstream& text) {
  std::ofstream file(path);
  if (!(file << text.str() << std::flush)) throw std::runtime_error("cannot write " + path);
}

void update_pins() {
  std::ostringstream text;
  for (const PinnedMatch& match : pinned_matches()) {
    for (const std::string& line : play_for_pins(match)) text << line << '\n';
  }
  write_text(pins_path(), text);
  std::ostringstream scenes;
  for (const PinnedMatch& scene : pinned_scenes()) scenes << play_scene(scene, false).line << '\n';
  write_text(scenes_path(), scenes);
}

void export_scenarios(const std::string& directory) {
  for (const PinnedMatch& match : pinned_matches()) {
    std::ostringstream text;
    write_scenario(text, scenario_of(match));
    write_text(directory + "/" + match.name(), text);
  }
}

}  // namespace
}  // namespace muster::test

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 1 && words[0] == "update") {
    muster::test::update_pins();
  } else if (words.size() == 2 && words[0] == "export") {
    muster::test::export_scenarios(words[1]);
  } else {
    std::cerr << "Usage: determinism-pins update | export DIRECTORY\n";
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
