#pragma once

#include <filesystem>
#include <optional>

#include "cli/content/options.hpp"
#include "games/frontline/picture/painter.hpp"
#include "protocol/game.hpp"

namespace muster::cli {

Result<> write_picture(const std::filesystem::path& path, const frontline::Canvas& canvas);

// Draws a match of Frontline at intervals, if the flags ask for that.
class PictureSeries {
 public:
  explicit PictureSeries(PictureFlags flags) : flags_(std::move(flags)) {}

  // To be called at every tick. The last is always drawn.
  Result<> follow(const protocol::Simulation& simulation, bool last);
  std::size_t count() const { return count_; }

 private:
  PictureFlags flags_;
  std::optional<frontline::Painter> painter_;
  std::size_t count_ = 0;
};

}  // namespace muster::cli
