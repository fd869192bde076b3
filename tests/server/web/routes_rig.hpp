#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "cli/page/frontline_guide.hpp"
#include "games/frontline/game.hpp"
#include "protocol/v1/page.pb.h"
#include "replay/v1/replay.pb.h"
#include "server/web/match_routes.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::test {

// MatchRoutes over a directory of Frontline replays. Set the options before the first request.
class RoutesRig : public testing::Test {
 public:
  using Json = nlohmann::json;
  static constexpr Tick checkpoint_every = 100;

  RoutesRig();

  // A skirmish between computers, with the header as it is now. It is cut short unless it ends by that tick.
  std::string record(Tick last_tick);
  // Puts that match in a room.
  web::RoomListing& host(std::optional<Tick> shown_tick);

  void ask(std::string_view target, web::Respond respond);
  void run_until(const std::function<bool()>& done) const;
  web::Response get(std::string_view target);
  // These expect success.
  Json get_json(std::string_view target);
  v1::Segment get_segment(Tick tick, std::string_view view = "all");

  std::string match_path(std::string_view rest = {}) const;
  // Holds a view to every checksum of the segment, and returns the last tick.
  Tick follow(const v1::Segment& segment) const;

  ScratchDirectory files;
  frontline::Frontline game;
  cli::FrontlineGuide guide;
  v1::ReplayHeader header;
  // Of the last match recorded.
  Tick recorded_ticks = 0;
  std::vector<web::RoomListing> rooms;
  web::RouteOptions options;

 private:
  std::shared_ptr<boost::asio::io_context> io_;
  std::optional<web::MatchRoutes> routes_;
};

}  // namespace muster::test
