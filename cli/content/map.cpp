#include "cli/content/lookup.hpp"
#include "cli/content/options.hpp"
#include "cli/content/pictures.hpp"
#include "cli/output_file.hpp"
#include "games/frontline/content/files.hpp"

namespace muster::cli {
namespace {

using frontline::ContentKind;
using frontline::ContentLibrary;

Result<sim::Rules> load_rules(ContentLibrary& library, const std::string& name_or_path) {
  const auto name = name_in(library, ContentKind::rules, name_or_path);
  if (!name) return pass_on(name);
  return frontline::read_rules(std::bind_front(&ContentLibrary::find, &library), *name);
}

Report describe(const sim::Map& map, const std::string& output) {
  Report report;
  report.facts["output"] = output;
  report.facts["sectors"] = {{"east", map.size.x.raw / sim::sector_size.raw},
                             {"south", map.size.z.raw / sim::sector_size.raw}};
  report.facts["starts"] = map.starts.size();
  report.facts["metal_spots"] = map.metal_spots.size();
  return report;
}

}  // namespace

Result<Report> run(const MapGenerateOptions& options) {
  ContentLibrary library;
  const auto rules = load_rules(library, "standard");
  if (!rules) return pass_on(rules);
  const auto generated = frontline::generate_map(options.recipe, *rules);
  if (!generated) return pass_on(generated);
  const auto written =
      write_output(options.output, {"a generated map", frontline::generated_map_heading}, generated->text);
  if (!written) return pass_on(written);
  Report report = describe(generated->map, options.output);
  report.facts["seed"] = options.recipe.seed;
  return report;
}

Result<Report> run(const MapPreviewOptions& options) {
  ContentLibrary library;
  const auto rules = load_rules(library, options.rules);
  if (!rules) return pass_on(rules);
  const auto map =
      name_in(library, ContentKind::map, options.map)
          .and_then([&](const std::string& name) { return library.find(ContentKind::map, name); })
          .and_then([&](const auto& file) { return frontline::read_map(file, *rules); });
  if (!map) return pass_on(map);
  const frontline::Canvas canvas =
      frontline::Painter(*map, sim::Terrain(*map, *rules), options.size).preview(*map);
  if (const auto written = write_picture(options.output, canvas); !written) return pass_on(written);
  Report report = describe(*map, options.output);
  report.facts["width"] = canvas.width();
  report.facts["height"] = canvas.height();
  return report;
}

}  // namespace muster::cli
