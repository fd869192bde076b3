#pragma once

#include "cli/content/options.hpp"
#include "cli/flags/readers.hpp"

namespace muster::cli::flags {

inline void add_recipe(CLI::App& verb, frontline::MapRecipe& recipe) {
  static const std::map<std::string, frontline::Water> waters{
      {"none", frontline::Water::none}, {"lakes", frontline::Water::lakes}, {"sea", frontline::Water::sea}};
  add_count<std::uint32_t>(verb, "--seats", recipe.seats, 2, protocol::max_seats, "How many starts [2]");
  add_seed(verb, recipe.seed);
  add_count<std::uint32_t>(verb, "--sectors", recipe.sectors, 1, sim::max_map_sectors,
                           "The length of a side [to suit the seats]");
  add_choice(verb, "--water", recipe.water, waters, "With sea, the map is an island [lakes]")
      ->type_name("KIND");
}

inline void add_content(Verbs& verbs) {
  auto& checking = verbs.keep<ContentCheckOptions>();
  CLI::App& content = verbs.add_family("content", "Work with maps, rulesets, missions and campaigns");
  CLI::App& check = verbs.add(content, "check", "List every fault in content files", checking);
  check.add_option("paths", checking.paths, "Files or folders [the built-in content]")->type_name("PATH");
  check.add_option("--rules", checking.rules, "The ruleset to hold maps against [standard]")
      ->type_name("NAME");
}

inline void add_map(Verbs& verbs) {
  auto& generating = verbs.keep<MapGenerateOptions>();
  auto& previewing = verbs.keep<MapPreviewOptions>();
  CLI::App& map = verbs.add_family("map", "Make and draw maps");
  CLI::App& generate = verbs.add(map, "generate", "Write a random, fair map", generating,
                                 [&] { require(frontline::check_recipe(generating.recipe), "--sectors"); });
  add_recipe(generate, generating.recipe);
  generate.add_option("--output", generating.output, "The .yaml file")->required()->type_name("FILE");
  CLI::App& preview = verbs.add(map, "preview", "Draw a map", previewing);
  preview.add_option("map", previewing.map, "A name or a .yaml file")->required()->type_name("MAP");
  preview.add_option("--rules", previewing.rules, "The ruleset [standard]")->type_name("NAME");
  preview.add_option("--output", previewing.output, "The .png file")->required()->type_name("FILE");
  add_picture_size(preview, "--size", previewing.size);
}

}  // namespace muster::cli::flags
