#include "tests/client-lib/game_loop.hpp"

#include <cstring>
#include <span>
#include <stdexcept>

#include "client-lib/client.hpp"
#include "games/relay/game.hpp"

namespace muster::test {
namespace {

HarnessOptions with_relay() {
  HarnessOptions options;
  options.server.relay = relay::make_game();
  return options;
}

}  // namespace

void GameLoop::turn() {
  if (frozen || closed) return;
  client.set_input(std::to_string(game.tick / 10));
  if (paces) pace = client.pace();
  frames_in_turn = 0;
  for (const muster_event* event = nullptr; !closed && (event = client.poll()) != nullptr;) handle(*event);
}

void GameLoop::handle(const muster_event& event) {
  switch (event.type) {
    case MUSTER_EVENT_LAUNCH:
      story.emplace_back(event.as.launch.again != 0 ? "launch again" : "launch");
      game = {.sum = event.as.launch.seed};
      client.report_checksum(0, game.sum);
      break;
    case MUSTER_EVENT_SNAPSHOT: load(event.as.snapshot); break;
    case MUSTER_EVENT_FRAME: run(event.as.frame); break;
    case MUSTER_EVENT_SAVE: client.report_state(view_of(&game, sizeof game)); break;
    case MUSTER_EVENT_DESYNC: story.push_back(fmt::format("desync {}", event.as.desync.tick)); break;
    case MUSTER_EVENT_CHAT:
      if (event.as.chat.audience == MUSTER_AUDIENCE_ALL) story.emplace_back(event.as.chat.text);
      break;
    case MUSTER_EVENT_ENDED:
      ended = event.as.ended;
      outcome = view_of(ended->outcome, ended->outcome_size);
      break;
    case MUSTER_EVENT_CLOSED:
      closed = static_cast<muster_close_reason>(event.as.closed.reason);
      close_text = event.as.closed.text;
      break;
    default: break;
  }
}

void GameLoop::load(const muster_snapshot& snapshot) {
  story.push_back(fmt::format("snapshot {}", snapshot.tick));
  if (snapshot.state_size != sizeof game) return;
  std::memcpy(&game, snapshot.state, sizeof game);
  if (cannot_load == snapshot.tick) ++game.sum;
  client.report_checksum(snapshot.tick, game.sum);
}

void GameLoop::run(const muster_frame& frame) {
  ++frames_in_turn;
  EXPECT_EQ(++game.tick, frame.tick);
  game.sum = (game.sum * 31) + (goes_wrong_at == frame.tick ? 2 : 1);
  for (const muster_bytes& input : std::span(frame.inputs, frame.input_count)) {
    for (const char byte : as_view(input)) game.sum = (game.sum * 31) + static_cast<unsigned char>(byte);
  }
  if (sums.size() <= frame.tick) sums.resize(frame.tick + 1);
  sums[frame.tick] = game.sum;
  if (frame.checksum_wanted != 0) client.report_checksum(frame.tick, game.sum);
  if (frame.tick == length_) client.report_result({sizeof(muster_result), 0, length_, game.sum, "won", 3});
}

LoopRig::LoopRig(TallyTerms agreed) : terms(std::move(agreed)), harness(with_relay()) {}

GameLoop& LoopRig::open(muster_config config) {
  auto given = sized<muster_terms>();
  given.game = terms.game;
  given.rules_version = terms.rules_version;
  given.tick_us = terms.tick_us;
  given.content_hash = terms.content_hash.data();
  given.content_hash_size = terms.content_hash.size();
  given.input_every_tick = terms.input_every_tick ? 1 : 0;
  given.snapshots = 1;
  auto match = sized<muster_match>();
  match.seed = 7;
  match.terms = &given;
  match.humans = terms.players;
  config.create = &match;
  config.create_if_missing = 1;

  const client::Platform in_memory{[this](protocol::enet::Address) { return harness.network().connect(); },
                                   [this] { return harness.now(); }};
  muster_client* opened = nullptr;
  const muster_status status = client::open_client(&config, in_memory, &opened);
  Client client(opened);
  client.check(status);
  return loops.emplace_back(std::move(client), terms.length);
}

GameLoop& LoopRig::join(muster_role role) {
  auto config = sized<muster_config>();
  config.server = "127.0.0.1";  // Only a name: no socket is opened.
  config.room = "field";
  config.role = role;
  return open(config);
}

GameLoop& LoopRig::start() {
  while (loops.size() < terms.players) join();
  run_until([this] { return loops.front().game.tick > 0; });
  return loops.front();
}

GameLoop& LoopRig::play_back(const std::string& path) {
  auto config = sized<muster_config>();
  config.replay = path.c_str();
  return open(config);
}

void LoopRig::run_for(Duration time) {
  const Instant end = harness.now() + time;
  run_until([&] { return harness.now() >= end; });
}

void LoopRig::run_until(const std::function<bool()>& done) {
  for (const Instant limit = harness.now() + std::chrono::minutes(3); !done();) {
    if (harness.now() >= limit) throw std::runtime_error("still waiting after three minutes");
    harness.run_for(turn_time);
    for (GameLoop& loop : loops) loop.turn();
  }
}

}  // namespace muster::test
