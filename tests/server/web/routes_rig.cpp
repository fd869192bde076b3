#include "tests/server/web/routes_rig.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>

#include "protocol/wire.hpp"
#include "replay/checked_view.hpp"
#include "replay/file_sink.hpp"
#include "server/match.hpp"
#include "server/web/request_target.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/results.hpp"

namespace muster::test {

RoutesRig::RoutesRig() : io_(std::make_shared<boost::asio::io_context>()) {
  frontline::ContentLibrary library;
  v1::MatchSettings settings;
  settings.set_map(must(library.add_file(frontline::ContentKind::map, skirmish_map())));
  settings.set_seed(987654321);
  *header.mutable_launch() = must(frontline::Frontline(library).prepare(settings));
  header.set_match_id(std::string(32, 'a'));
  header.set_room("arena");
  header.set_started_at(86'400);
  options.rooms = [this] { return rooms; };
  options.replays = files.path();
}

std::string RoutesRig::record(Tick last_tick) {
  v1::Launch playable = header.launch();
  playable.set_rules_version(game.rules_version());
  const auto match = must(server::Match::start(game, playable, std::nullopt));
  header.set_checksum(match->header(playable).checksum());
  std::string path = files.path(header.match_id().substr(0, 8) + ".mreplay");
  match->record_to(must(replay::create_file(path)), &header);
  match->checkpoint();
  for (recorded_ticks = 1;; ++recorded_ticks) {
    const server::SealedFrame sealed = match->step({});
    match->record(sealed.frame);
    if (sealed.frame.has_ending()) break;
    if (recorded_ticks % checkpoint_every == 0 || recorded_ticks == last_tick) match->checkpoint();
    if (recorded_ticks == last_tick) break;
  }
  return path;
}

web::RoomListing& RoutesRig::host(std::optional<Tick> shown_tick) {
  return rooms.emplace_back(web::RoomListing{.name = header.room(),
                                             .match_id = header.match_id(),
                                             .launch = std::make_shared<v1::Launch>(header.launch()),
                                             .watchers = 3,
                                             .launched = true,
                                             .shown_tick = shown_tick});
}

void RoutesRig::ask(std::string_view target, web::Respond respond) {
  if (!routes_) routes_.emplace(options, game, guide, *io_);
  routes_->get(must(web::parse_target(target)), std::move(respond));
}

void RoutesRig::run_until(const std::function<bool()>& done) const {
  io_->restart();
  const auto waiting = boost::asio::make_work_guard(*io_);
  while (!done()) io_->run_one();
}

web::Response RoutesRig::get(std::string_view target) {
  std::optional<web::Response> answer;
  ask(target, [&](web::Response response) { answer = std::move(response); });
  run_until([&] { return answer.has_value(); });
  return *answer;
}

RoutesRig::Json RoutesRig::get_json(std::string_view target) {
  const web::Response response = get(target);
  EXPECT_EQ(response.status, 200) << response.body;
  EXPECT_EQ(response.content_type, "application/json");
  return Json::parse(response.body);
}

v1::Segment RoutesRig::get_segment(Tick tick, std::string_view view) {
  const web::Response response = get(match_path(fmt::format("/segment?tick={}&view={}", tick, view)));
  EXPECT_EQ(response.status, 200) << response.body;
  return protocol::parse<v1::Segment>(response.body).value();
}

std::string RoutesRig::match_path(std::string_view rest) const {
  return fmt::format("/api/matches/{}{}", header.match_id(), rest);
}

Tick RoutesRig::follow(const v1::Segment& segment) const {
  replay::CheckedView view(game);
  must(view.load(segment.start().keyframe()));
  for (const v1::Update& update : segment.updates()) must(view.apply(update));
  return view.tick();
}

}  // namespace muster::test
