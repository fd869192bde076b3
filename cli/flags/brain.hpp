#pragma once

#include "cli/brain/options.hpp"
#include "cli/flags/readers.hpp"

namespace muster::cli::flags {

inline void add_brain_package(CLI::App& verb, std::string& package, std::string& data_dir) {
  verb.add_option("package", package, "A folder, a .oabrain file or a brain's id [this folder]")
      ->type_name("PACKAGE");
  add_data_dir(verb, data_dir, "Where brains are installed");
}

inline void add_brain_duel(CLI::App& verb, BrainDuel& duel, const std::string& level,
                           const std::string& ticks) {
  add_brain_package(verb, duel.package, duel.match.data_dir);
  add_text(verb, "--level", duel.level, fmt::format("The brain's level [{}]", level))->type_name("LEVEL");
  verb.add_option("--against", duel.opponent, "The other player [builtin:hard]")->type_name("PLAYER");
  verb.add_option("--map", duel.match.map, "The map [duel]")->type_name("NAME");
  verb.add_option("--rules", duel.match.rules,
                  "The ruleset [standard, or the first that the brain works with]")
      ->type_name("NAME");
  add_seed(verb, duel.match.seed);
  add_count<Tick>(verb, "--ticks", duel.ticks, 1, max_ticks, fmt::format("How long to play [{}]", ticks));
}

inline void add_brain(Verbs& verbs) {
  CLI::App& brain = verbs.add_family("brain", "Write, check and install computer players in Lua");

  auto& making = verbs.keep<BrainNewOptions>();
  CLI::App& make = verbs.add(brain, "new", "Start a brain from a copy of another", making);
  make.add_option("directory", making.directory, "A new or empty folder")->required()->type_name("DIR");
  add_text(make, "--id", making.id, "The brain's id [from the folder's name]")->type_name("ID");
  make.add_option("--from", making.from, "The brain to copy [starter]")->type_name("PACKAGE");
  add_data_dir(make, making.data_dir, "Where brains are installed");

  auto& checking = verbs.keep<BrainCheckOptions>();
  add_brain_duel(verbs.add(brain, "check", "List a package's faults, then try it in a short match", checking),
                 checking, "each in turn", "1800");

  auto& packing = verbs.keep<BrainPackOptions>();
  CLI::App& pack = verbs.add(brain, "pack", "Make a .oabrain file", packing);
  add_brain_package(pack, packing.package, packing.data_dir);
  add_text(pack, "--output", packing.output, "The file [ID-VERSION.oabrain]")->type_name("FILE");

  auto& installing = verbs.keep<BrainInstallOptions>();
  add_brain_package(verbs.add(brain, "install", "Copy a package into a data directory", installing),
                    installing.package, installing.data_dir);

  auto& listing = verbs.keep<BrainListOptions>();
  add_data_dir(verbs.add(brain, "list", "Show the built-in and the installed brains", listing),
               listing.data_dir, "Where brains are installed");

  auto& profiling = verbs.keep<BrainProfileOptions>();
  add_brain_duel(
      verbs.add(brain, "profile", "Play a match, and show what each brain.section cost", profiling),
      profiling, "the hardest", "to the end");
}

}  // namespace muster::cli::flags
