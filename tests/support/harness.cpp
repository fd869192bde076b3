#include "tests/support/harness.hpp"

#include <algorithm>
#include <utility>

#include "client-lib/client.hpp"
#include "replay/file_sink.hpp"
#include "replay/verify.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

void note(TestClient& client, const muster_event& event, Instant now) {
  switch (event.type) {
    case MUSTER_EVENT_LAUNCH:
      client.launches.emplace_back(view_of(event.as.launch.message, event.as.launch.message_size));
      break;
    case MUSTER_EVENT_SNAPSHOT: client.snapshots.push_back(event.as.snapshot.tick); break;
    case MUSTER_EVENT_FRAME: client.frame_times.push_back(now); break;
    case MUSTER_EVENT_ORDER_REFUSED:
      client.refusals.emplace_back(event.as.order_refused.sequence, event.as.order_refused.text);
      break;
    case MUSTER_EVENT_CLOSED:
      client.close_reason = event.as.closed.reason;
      client.server_reason = event.as.closed.server_reason;
      client.close_text = event.as.closed.text;
      break;
    default: break;
  }
}

}  // namespace

std::vector<Bytes> RecordedMatch::payloads_of(std::uint32_t seat) const {
  std::vector<Bytes> payloads;
  for (const v1::Frame& frame : frames) {
    for (const v1::Order& order : frame.orders()) {
      if (order.seat() == seat) payloads.push_back(order.payload());
    }
  }
  return payloads;
}

Harness::Harness(const HarnessOptions& options)
    : seed_(options.seed),
      trace_(__FILE__, __LINE__, fmt::format("seed {}", options.seed)),
      toy_(options.toy),
      game_(options.game != nullptr ? *options.game : toy_),
      network_(options.seed, options.faults),
      server_(context(options), *port_, identity_) {}

server::Context Harness::context(const HarnessOptions& options) {
  const auto record = [this](const v1::ReplayHeader& header) {
    return std::make_unique<replay::Writer>(must(replay::create_new_file(files_.path(), header.room())),
                                            header);
  };
  return {{.max_rooms = options.max_rooms, .recorder = record}, game_, *this, log_};
}

void Harness::open_room(const std::string& name, v1::MatchSettings settings, std::optional<Tick> tick_limit) {
  settings.set_seed(seed_);
  open_room({.name = name, .settings = std::move(settings), .tick_limit = tick_limit, .standing = true});
}

void Harness::open_room(server::RoomPlan plan) {
  const auto opened = server_.open_room(now(), std::move(plan));
  if (!opened) throw std::runtime_error(opened.error().text);
}

TestClient& Harness::join(const JoinPlan& plan) {
  std::vector<muster_seat> wanted;
  wanted.reserve(plan.create.size());
  for (const char* player : plan.create)
    wanted.push_back({sizeof(muster_seat), player, MUSTER_NONE, MUSTER_NONE});
  const muster_match match{sizeof(muster_match), nullptr, nullptr, seed_, wanted.data(), wanted.size()};
  const std::string game_id(game_.id());

  muster_config config{};
  config.size = sizeof config;
  config.server = "127.0.0.1";  // Only a name: the platform below opens no socket.
  config.name = plan.name.c_str();
  config.room = plan.room.c_str();
  config.role = plan.role;
  config.create = wanted.empty() ? nullptr : &match;
  config.game = game_id.c_str();
  config.rules_version = game_.rules_version();
  if (plan.adjust) plan.adjust(config);

  const auto clock = [this] { return now(); };
  muster_client* opened = nullptr;
  const muster_status status = client::open_client(
      &config, {[this](protocol::enet::Address) { return network_.connect(); }, clock}, &opened);
  client::ClientHandle handle(opened);
  if (status != MUSTER_OK) throw std::runtime_error(muster_client_error(opened));

  TestClient& client = clients_.emplace_back();
  client.handle = opened;
  client.link = network_.newest_link();
  client.peer.emplace(
      std::move(handle), game_,
      client::PeerOptions{plan.computer, plan.follow_ticks, plan.corrupt_at,
                          [this, &client](const muster_event& event) { note(client, event, now()); }, clock});
  return client;
}

TestClient& Harness::join_and_load(const JoinPlan& plan) {
  TestClient& client = join(plan);
  run_until([&] { return client.report().first_tick || client.peer->finished(); });
  if (client.report().failure) throw std::runtime_error(client.report().failure->message);
  return client;
}

TestClient& Harness::join_and_finish(const JoinPlan& plan) {
  TestClient& client = join(plan);
  run_until([&] { return client.peer->finished(); });
  return client;
}

RawLink& Harness::connect_raw() {
  RawLink& raw_link = raw_links_.emplace_back(protocol::Side::client, network_.connect());
  run_until([&] { return raw_link.established(); });
  return raw_link;
}

void Harness::run(std::function<void()> job, std::function<void(Instant)> done) {
  jobs_.emplace(now() + job_time, Job{std::move(job), std::move(done)});
}

void Harness::run_one_step() {
  network_.pass(step);
  bool job_done = false;
  while (!jobs_.empty() && jobs_.begin()->first <= now()) {
    const Job job = std::move(jobs_.extract(jobs_.begin()).mapped());
    job.work();
    job.done(now());
    job_done = true;
  }
  // No oftener than a real driver would, so that a deadline which the server forgets to name is missed.
  if (job_done || now() >= std::min(port_->next_deadline(), server_.next_deadline())) {
    port_->service(now(), server_);
  }
  for (TestClient& client : clients_) {
    while (!client.frozen && client.peer->pump({})) {
    }
  }
  for (RawLink& raw_link : raw_links_) raw_link.service(now());
}

void Harness::run_for(Duration time) {
  for (const Instant end = now() + time; now() < end;) run_one_step();
}

void Harness::run_until(const std::function<bool()>& done, Duration limit) {
  for (const Instant end = now() + limit; !done(); run_one_step()) {
    if (now() < end) continue;
    throw std::runtime_error(fmt::format("with seed {}, still waiting after {} s", seed_, in_seconds(limit)));
  }
}

void Harness::run_until_clients_finish() {
  run_until([this] {
    return std::ranges::all_of(
        clients_, [](const TestClient& client) { return client.frozen || client.peer->finished(); });
  });
}

RecordedMatch Harness::replay_of(const std::string& room) const {
  const std::string path = files_.path(room + ".mreplay");
  RecordedMatch match;
  replay::Reader reader = must(replay::Reader::open(path));
  match.launch = reader.header().launch();
  while (const v1::Frame* frame = must(reader.next_frame())) match.frames.push_back(*frame);

  reader = must(replay::Reader::open(path));
  const replay::Verification verified = must(replay::verify(reader, game_));
  EXPECT_TRUE(verified.agrees) << "the replay differs at tick " << verified.tick;
  match.checksum = verified.checksum;
  return match;
}

void Harness::expect_finished_in_step(const TestClient& client, const std::string& room) const {
  const client::PeerReport& report = client.report();
  const RecordedMatch match = replay_of(room);
  EXPECT_EQ(report.failure.value_or(Error{}).message, "");
  EXPECT_TRUE(report.ended);
  EXPECT_EQ(report.tick, match.frames.size());
  EXPECT_EQ(raw(report.checksum), raw(match.checksum));
}

}  // namespace muster::test
