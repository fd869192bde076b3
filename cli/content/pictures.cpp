#include "cli/content/pictures.hpp"

#include "cli/output_file.hpp"
#include "games/frontline/picture/png.hpp"
#include "games/frontline/simulation.hpp"
#include "protocol/files.hpp"

namespace muster::cli {

Result<> write_picture(const std::filesystem::path& path, const frontline::Canvas& canvas) {
  const auto png = frontline::encode_png(canvas);
  if (!png) return pass_on(png);
  return write_output(path, {"a PNG picture", frontline::png_signature}, *png);
}

Result<> PictureSeries::follow(const protocol::Simulation& simulation, bool last) {
  if (!flags_.directory || (!last && simulation.tick() % flags_.every != 0)) return {};
  const sim::World& world = frontline::world_of(simulation);
  const std::filesystem::path directory = *flags_.directory;
  if (!painter_) {
    if (auto made = make_directories(directory); !made) return made;
    painter_.emplace(world.scenario().map, world.terrain(), flags_.size);
  }
  ++count_;
  return write_picture(directory / fmt::format("tick-{:07}.png", simulation.tick()),
                       painter_->picture(world.scenario(), world.state()));
}

}  // namespace muster::cli
