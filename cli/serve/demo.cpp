#include "cli/serve/demo.hpp"

#include <algorithm>

#include "server/server.hpp"

namespace muster::cli::hosting {
namespace {

constexpr std::size_t demo_replays_kept = 10;

}  // namespace

bool Demo::is_one(const v1::ReplayHeader& header) {
  const auto& seats = header.launch().settings().seats();
  return header.room() == room &&
         std::ranges::count(seats, protocol::human_player, &v1::SeatSettings::player) == 0;
}

Result<> Demo::resume(server::Unfinished match) {
  seed_ = match.remains.header.launch().settings().seed();
  return service_.resume_room(plan(), std::move(match)).map([this] { running_ = true; });
}

// NOLINTBEGIN(misc-no-recursion): a match that opens the next when it ends is not a recursive call.
void Demo::open() {
  if (running_ || service_.server().draining()) return;
  // A client's room may have the name, and the matches that are being resumed matter more.
  const auto opened = service_.open_room(plan());
  running_ = opened.has_value();
  if (!opened) log_.warning("demo_ended", {{"reason", opened.error().message}});
}

server::RoomPlan Demo::plan() {
  server::RoomPlan next{.name = std::string(room), .standing = true};
  next.settings.set_map("clash");
  next.settings.set_seed(seed_);
  next.on_ended = [this](Instant, const server::SealedFrame*) {
    archive_.keep_latest(room, demo_replays_kept);
    running_ = false;
    ++seed_;
    open();
  };
  return next;
}
// NOLINTEND(misc-no-recursion)

}  // namespace muster::cli::hosting
