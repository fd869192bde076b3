#include "tests/support/harness.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <span>
#include <utility>

#include "client-lib/client.hpp"
#include "replay/verify.hpp"
#include "tests/support/c_structs.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

// Records as the directory does, but resumes nothing.
class ForgetfulArchive final : public server::Archive {
 public:
  explicit ForgetfulArchive(server::Archive& directory) : directory_(directory) {}

  Recording begin_replay(v1::ReplayHeader& header) override { return directory_.begin_replay(header); }
  void save_report(v1::DesyncReport report) override { directory_.save_report(std::move(report)); }

 private:
  server::Archive& directory_;
};

void note_seats(TestClient& client, const auto& frame_or_update) {
  for (const auto& change :
       std::span(frame_or_update.presence_changes, frame_or_update.presence_change_count))
    client.seat_news.push_back({frame_or_update.tick, change.seat, change.presence});
}

void note(TestClient& client, const muster_event& event, Instant now) {
  if (client.on_event) client.on_event(event);
  switch (event.type) {
    case MUSTER_EVENT_LAUNCH:
      client.launches.emplace_back(view_of(event.as.launch.message, event.as.launch.message_size));
      break;
    case MUSTER_EVENT_JOINED: client.note = event.as.joined.note; break;
    case MUSTER_EVENT_SNAPSHOT:
      client.snapshots.push_back(event.as.snapshot.tick);
      client.snapshot_causes.push_back(event.as.snapshot.cause);
      break;
    case MUSTER_EVENT_FRAME:
      client.frame_times.push_back(now);
      client.busy_until = now + client.time_per_frame;
      note_seats(client, event.as.frame);
      break;
    case MUSTER_EVENT_UPDATE: note_seats(client, event.as.update); break;
    case MUSTER_EVENT_LAG:
      client.seat_links.assign(event.as.lag.seats, event.as.lag.seats + event.as.lag.seat_count);
      break;
    case MUSTER_EVENT_CHAT:
      client.chat.push_back(fmt::format("{}: {}", event.as.chat.name, event.as.chat.text));
      break;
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
      if (order.seat() == seat && order.sequence() > 0 && !order.voided())
        payloads.push_back(order.payload());
    }
  }
  return payloads;
}

std::vector<SeatNews> RecordedMatch::seat_news() const {
  std::vector<SeatNews> news;
  for (Tick tick = 1; tick <= frames.size(); ++tick) {
    for (const v1::PresenceChange& change : frames[tick - 1].presence_changes())
      news.push_back({tick, change.seat(), change.presence()});
  }
  return news;
}

Harness::Harness(const HarnessOptions& options)
    : seed_(options.seed),
      trace_(__FILE__, __LINE__, fmt::format("seed {}", options.seed)),
      toy_(options.toy),
      game_(options.game != nullptr ? *options.game : toy_),
      network_(options.seed, options.faults),
      options_(options) {
  start_server(game_);
}

void Harness::start_server(const protocol::Game& game) {
  directory_.emplace(files_.path("server"), replay::Retention{},
                     options_.disk != nullptr ? *options_.disk : instant_disk_, log_);
  forgetful_ = std::make_unique<ForgetfulArchive>(*directory_);
  options_.server.archive = options_.resumes ? &*directory_ : forgetful_.get();
  port_ = network_.listen();
  server_.emplace(server::Context{options_.server, game, *this, log_}, *port_, identity_);
}

void Harness::kill(TestClient& client) {
  client.frozen = true;
  network_.sever(client.link);
}

void Harness::kill_server() {
  jobs_.clear();
  server_.reset();
  network_.kill_server();
}

void Harness::lose_unsynced_bytes(const std::string& room, std::uint64_t draw) const {
  const std::string path = replay_path(room);
  replay::Reader reader = must(replay::Reader::open(path));
  must(reader.seek(std::numeric_limits<Tick>::max()));
  const std::uint64_t synced = reader.offset();
  while (must(reader.next_frame()) != nullptr) {
  }
  if (!reader.ending()) std::filesystem::resize_file(path, synced + draw % (reader.offset() - synced + 1));
}

void Harness::restart_server(const protocol::Game* game) {
  kill_server();
  start_server(game != nullptr ? *game : game_);
  for (server::Unfinished& match : directory_->find_unfinished()) {
    const server::RoomPlan plan{match.remains.header.room()};
    must(server_->resume_room(now(), plan, std::move(match)));
  }
}

void Harness::open_room(const std::string& name, v1::MatchSettings settings, std::optional<Tick> tick_limit) {
  settings.set_seed(seed_);
  open_room({.name = name, .settings = std::move(settings), .tick_limit = tick_limit, .standing = true});
}

void Harness::open_room(const server::RoomPlan& plan) {
  const auto opened = server().open_room(now(), plan);
  if (!opened) throw std::runtime_error(opened.error().text);
}

TestClient& Harness::join(const JoinPlan& plan) {
  std::vector<muster_seat> wanted;
  wanted.reserve(plan.create.size());
  for (const char* player : plan.create) wanted.push_back(seat_for(player));
  auto match = sized<muster_match>();
  match.seed = seed_;
  match.seats = wanted.data();
  match.seat_count = wanted.size();
  const protocol::Game& game = plan.game != nullptr ? *plan.game : game_;
  const std::string game_id(game.id());
  const std::string data_dir = files_.path("client-" + plan.name);

  muster_config config{};
  config.size = sizeof config;
  config.server = "127.0.0.1";  // Only a name: the platform below opens no socket.
  config.name = plan.name.c_str();
  config.room = plan.room.c_str();
  config.role = plan.role;
  config.create = wanted.empty() ? nullptr : &match;
  config.game = game_id.c_str();
  config.rules_version = game.rules_version();
  config.feed = plan.feed;
  config.data_dir = plan.keeps_key ? data_dir.c_str() : nullptr;
  if (plan.adjust) plan.adjust(config);

  const auto clock = [this] { return now(); };
  TestClient& client = clients_.emplace_back();
  client.station.faults = plan.faults;
  const auto connect = [this, &client](protocol::enet::Address) {
    auto host = network_.connect(&client.station);
    client.link = network_.newest_link();
    return host;
  };
  muster_client* opened = nullptr;
  const muster_status status = client::open_client(&config, {connect, clock}, &opened);
  client::ClientHandle handle(opened);
  if (status != MUSTER_OK) {
    clients_.pop_back();
    throw std::runtime_error(muster_client_error(opened));
  }

  client.handle = opened;
  client.peer.emplace(
      std::move(handle), game,
      client::PeerOptions{plan.computer,
                          plan.follow_ticks,
                          plan.corrupt_at,
                          [this, &client](const muster_event& event) { note(client, event, now()); },
                          clock,
                          {},
                          plan.stays_after_end});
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
  if (server_ && (job_done || now() >= std::min(port_->next_deadline(), server_->next_deadline()))) {
    port_->service(now(), *server_);
  }
  for (TestClient& client : clients_) {
    while (!client.frozen && now() >= client.busy_until && client.peer->pump({})) {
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

std::string Harness::replay_path(const std::string& room) const {
  for (const auto& entry : std::filesystem::directory_iterator(files_.path("server/replays"))) {
    if (must(replay::Reader::open(entry.path())).header().room() == room) return entry.path();
  }
  throw std::runtime_error("there is no replay of room " + room);
}

RecordedMatch Harness::replay_of(const std::string& room) const {
  const std::string path = replay_path(room);
  RecordedMatch match;
  replay::Reader reader = must(replay::Reader::open(path));
  match.launch = reader.header().launch();
  while (const v1::Frame* frame = must(reader.next_frame())) match.frames.push_back(*frame);

  reader = must(replay::Reader::open(path));
  const replay::Verification verified = must(replay::verify(reader, game_));
  EXPECT_TRUE(verified.agrees) << verified.disagreement;
  match.checksum = verified.checksum;
  return match;
}

void Harness::expect_finished_in_step(const TestClient& client, const std::string& room) const {
  const client::PeerReport& report = client.report();
  const RecordedMatch match = replay_of(room);
  EXPECT_EQ(report.failure.value_or(Error{}).message, "");
  EXPECT_TRUE(report.ended);
  EXPECT_EQ(report.tick, match.frames.size());
  EXPECT_TRUE(report.in_step);
  EXPECT_EQ(report.first_round_mismatch, "");
  if (report.feed != MUSTER_FEED_RECORDS) {
    EXPECT_EQ(raw(report.checksum.value()), raw(match.checksum));
  }
}

}  // namespace muster::test
