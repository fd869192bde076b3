#include "tests/server/relay_rig.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <muster_lobby.h>

#include "client-lib/client.hpp"
#include "games/relay/game.hpp"
#include "protocol/text.hpp"
#include "replay/relay_audit.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

constexpr Duration rover_turn = std::chrono::milliseconds(4);

std::uint64_t stir(std::uint64_t sum, std::uint64_t value) {
  return ((sum ^ value) * 0x100000001B3U) ^ (sum >> 29U);
}

Rovers rovers_at_launch(std::uint64_t seed, BytesView settings) {
  return {.mix = seed, .length = parse_number<std::uint32_t>(settings).value()};
}

HarnessOptions relaying(HarnessOptions options) {
  options.server.relay = relay::make_game();
  options.resumes = true;
  return options;
}

}  // namespace

void Rovers::step(std::span<const protocol::OrderView> orders) {
  ++tick;
  for (const protocol::OrderView& order : orders) {
    x.at(raw(order.seat)) += static_cast<unsigned char>(order.payload.front());
    for (const char byte : order.payload) mix = stir(mix + tick, static_cast<unsigned char>(byte));
  }
}

std::uint64_t Rovers::checksum() const {
  std::uint64_t sum = stir(mix, tick);
  for (const std::uint32_t place : x) sum = stir(sum, place);
  return sum;
}

std::string Rovers::dump() const {
  std::string text = fmt::format("tick {}\nmix {}\n", tick, mix);
  for (std::size_t rover = 0; rover < x.size(); ++rover)
    text += fmt::format("rover {} x {}\n", rover, x[rover]);
  return text;
}

RoverCopy::RoverCopy(Harness& harness, RoverPlan wanted)
    : plan(std::move(wanted)), random_(std::hash<std::string>()(plan.name)) {
  const std::string settings = std::to_string(plan.length);
  muster_terms terms{};
  terms.size = sizeof terms;
  terms.game = plan.game.c_str();
  terms.rules_version = plan.version;
  terms.content_hash = plan.content_hash.data();
  terms.content_hash_size = plan.content_hash.size();
  terms.tick_us = plan.tick_us;
  terms.settings = settings.data();
  terms.settings_size = settings.size();
  terms.input_every_tick = plan.input_every_tick ? 1 : 0;
  terms.snapshots = plan.snapshots ? 1 : 0;
  muster_match match{};
  match.size = sizeof match;
  match.terms = &terms;
  match.humans = plan.seats;
  match.watcher_delay_s = plan.watcher_delay_s;

  const std::string data_dir = harness.files().path("client-" + plan.name);
  muster_config config{};
  config.size = sizeof config;
  config.server = plan.replay.empty() ? "127.0.0.1" : nullptr;  // Only a name: no socket is opened.
  config.replay = plan.replay.empty() ? nullptr : plan.replay.c_str();
  config.data_dir = data_dir.c_str();
  config.name = plan.name.c_str();
  config.room = plan.room.c_str();
  config.role = plan.watches ? MUSTER_ROLE_WATCHER : MUSTER_ROLE_ANY;
  config.create = plan.seats > 0 ? &match : nullptr;
  config.game = terms.game;
  config.rules_version = terms.rules_version;
  config.content_hash = terms.content_hash;
  config.content_hash_size = terms.content_hash_size;
  config.seat_data = plan.seat_data.data();
  config.seat_data_size = plan.seat_data.size();

  const auto connect = [this, &harness](protocol::enet::Address) {
    auto host = harness.network().connect(&station);
    link = harness.network().newest_link();
    return host;
  };
  muster_client* opened = nullptr;
  const muster_status status =
      client::open_client(&config, {connect, [&harness] { return harness.now(); }}, &opened);
  client.reset(opened);
  if (status != MUSTER_OK) throw std::runtime_error(muster_client_error(opened));
}

void RoverCopy::turn() {
  if (frozen || closed) return;
  if (!plan.watches && launches > 0 && !ended && random_() % 8 == 0) {
    Bytes input(plan.input_bytes, '\0');
    std::ranges::generate(input, [this] { return static_cast<char>(random_()); });
    if (plan.input_every_tick) {
      muster_client_set_input(client.get(), input.data(), input.size());
    } else {
      muster_client_submit(client.get(), input.data(), input.size(), nullptr);
    }
  }
  for (const muster_event* event = nullptr;
       !closed && muster_client_poll(client.get(), 0, &event) == MUSTER_OK;)
    handle(*event);
}

void RoverCopy::handle(const muster_event& event) {
  switch (event.type) {
    case MUSTER_EVENT_LAUNCH: launch(event.as.launch); break;
    case MUSTER_EVENT_SNAPSHOT: load(event.as.snapshot); break;
    case MUSTER_EVENT_FRAME: run(event.as.frame); break;
    case MUSTER_EVENT_SAVE:
      if (plan.keeps_junk) game.junk = random_();
      give_state(saves_rubbish ? "rubbish" : view_of(&game, sizeof game));
      break;
    case MUSTER_EVENT_DUMP: give_state(game.dump()); break;
    case MUSTER_EVENT_DESYNC: ++desyncs; break;
    case MUSTER_EVENT_DISAGREEMENT: ++disagreements; break;
    case MUSTER_EVENT_ANSWER:
      if (event.as.answer.refusal != nullptr) refusals.emplace_back(event.as.answer.refusal);
      if (const muster_directory* directory = event.as.answer.directory) {
        for (const muster_room_summary* room : std::span(directory->rooms, directory->room_count))
          listed_rooms.push_back(fmt::format("{}: {} {}", room->name, room->game, room->rules_version));
      }
      break;
    case MUSTER_EVENT_NEXT_MATCH: ended.reset(); break;
    case MUSTER_EVENT_ENDED: ended = static_cast<muster_end_reason>(event.as.ended.reason); break;
    case MUSTER_EVENT_CLOSED:
      closed = event.as.closed;
      close_text = event.as.closed.text;
      break;
    default: break;
  }
}

void RoverCopy::launch(const muster_launch& given) {
  ++launches;
  seed = given.seed;
  launched_content_hash = view_of(given.match->terms->content_hash, given.match->terms->content_hash_size);
  seats_with_data.clear();
  for (const muster_seat* seat : std::span(given.seats, given.seat_count))
    seats_with_data.push_back(fmt::format("{}: {}", seat->name, view_of(seat->data, seat->data_size)));
  game = rovers_at_launch(seed, view_of(given.settings, given.settings_size));
}

void RoverCopy::load(const muster_snapshot& snapshot) {
  if (snapshot.state_size == 0) return;
  const bool fits = snapshot.state_size == sizeof game;
  if (fits) {
    std::memcpy(&game, snapshot.state, sizeof game);
    loads.push_back(snapshot.tick);
  } else {
    ++failed_loads;
  }
  muster_client_report_checksum(client.get(), snapshot.tick, fits ? game.checksum() : 0);
}

void RoverCopy::run(const muster_frame& frame) {
  std::vector<protocol::OrderView> orders;
  for (const muster_order& order : std::span(frame.orders, frame.order_count))
    orders.push_back({Seat{order.seat}, view_of(order.payload, order.payload_size)});
  game.step(orders);
  EXPECT_EQ(game.tick, frame.tick) << plan.name;
  if (reports) muster_client_report_checksum(client.get(), frame.tick, game.checksum());
  if (game.tick == game.length) checksum_when_decided = game.checksum();
  if (game.tick >= game.length && checksum_when_decided) report_result();
}

void RoverCopy::report_result() {
  muster_result result{};
  result.size = sizeof result;
  result.winner = claims_winner.value_or(0);
  result.tick = game.length;
  result.checksum = *checksum_when_decided;
  result.outcome = "won";
  result.outcome_size = 3;
  muster_client_report_result(client.get(), &result);
}

void RoverCopy::give_state(BytesView state) const {
  if (!reports) return;
  EXPECT_EQ(muster_client_report_state(client.get(), state.data(), state.size()), MUSTER_OK);
}

RelayRig::RelayRig(HarnessOptions options) : harness(relaying(std::move(options))) {}

RoverCopy& RelayRig::join(const RoverPlan& plan) {
  return copies.emplace_back(harness, plan);
}

std::vector<RoverCopy*> RelayRig::start(RoverPlan plan) {
  std::vector<RoverCopy*> players;
  for (const std::size_t seats = plan.seats; players.size() < seats; plan.seats = 0) {
    plan.name = fmt::format("p{}", players.size());
    const RoverCopy& player = *players.emplace_back(&join(plan));
    run_until([&] { return muster_client_room(player.client.get()) != nullptr; });
  }
  run_until([&] { return players.back()->game.tick > 0; });
  return players;
}

RoverCopy& RelayRig::join_and_finish(const RoverPlan& plan) {
  RoverCopy& copy = join(plan);
  run_until([&] { return copy.finished(); });
  return copy;
}

void RelayRig::kill(RoverCopy& copy) {
  copy.frozen = true;
  harness.network().sever(copy.link);
}

void RelayRig::run_for(Duration time) {
  const Instant end = harness.now() + time;
  run_until([&] { return harness.now() >= end; }, time + rover_turn);
}

void RelayRig::run_until(const std::function<bool()>& done, Duration limit) {
  for (const Instant end = harness.now() + limit; !done();) {
    if (harness.now() >= end) {
      std::string log;
      for (const std::string& line : harness.log().lines()) log += "\n" + line;
      throw std::runtime_error(fmt::format("still waiting after {} s:{}", in_seconds(limit), log));
    }
    harness.run_for(rover_turn);
    for (RoverCopy& copy : copies) copy.turn();
  }
}

void RelayRig::finish() {
  run_until([this] {
    return std::ranges::all_of(copies, [](const RoverCopy& copy) { return copy.frozen || copy.finished(); });
  });
}

std::uint64_t RelayRig::true_checksum() const {
  replay::Reader reader = must(replay::Reader::open(harness.replay_path("field")));
  const v1::MatchSettings& settings = reader.header().launch().settings();
  Rovers game = rovers_at_launch(settings.seed(), settings.terms().settings());
  for (protocol::Ledger ledger(settings); game.tick < game.length;) {
    const v1::Frame* const frame = must(reader.next_frame());
    if (frame == nullptr) throw std::runtime_error("the replay ends before the match is decided");
    must(ledger.note(*frame));
    game.step(ledger.orders_for_game(*frame));
  }
  return game.checksum();
}

void RelayRig::expect_convergence() {
  finish();
  const RoverCopy& playback =
      join_and_finish({.name = "playback", .watches = true, .replay = harness.replay_path("field")});
  EXPECT_EQ(playback.desyncs, 0);
  const std::uint64_t truth = true_checksum();
  for (const RoverCopy& copy : copies) {
    if (copy.frozen) continue;
    EXPECT_EQ(copy.ended, MUSTER_END_DECIDED) << copy.plan.name << ": " << copy.close_text;
    EXPECT_EQ(copy.game.tick, playback.game.tick) << copy.plan.name;
    EXPECT_EQ(copy.game.checksum(), playback.game.checksum()) << copy.plan.name;
  }
  EXPECT_EQ(playback.checksum_when_decided, truth);

  replay::Reader reader = must(replay::Reader::open(harness.replay_path("field")));
  EXPECT_EQ(must(replay::audit_relayed(reader)).contradiction, "");
  EXPECT_EQ(reader.ending().value().standing().decided_at().checksum(), truth);
}

}  // namespace muster::test
