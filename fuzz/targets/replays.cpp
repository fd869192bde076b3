// Replays, sidecars and desync reports, in every program that reads them.
#include <filesystem>

#include "cli/page/frontline_guide.hpp"
#include "cli/replay/other_games.hpp"
#include "cli/replay/tables.hpp"
#include "client-lib/client.hpp"
#include "fuzz/caller.hpp"
#include "fuzz/quick_game.hpp"
#include "fuzz/served.hpp"
#include "fuzz/target.hpp"
#include "protocol/compression.hpp"
#include "protocol/text.hpp"
#include "replay/compare.hpp"
#include "replay/desync_report.hpp"
#include "replay/simulated_player.hpp"
#include "replay/track_player.hpp"
#include "replay/verify.hpp"
#include "server/data_directory.hpp"
#include "server/web/segment.hpp"
#include "server/web/timeline.hpp"
#include "tests/support/instant_disk.hpp"

namespace muster::fuzz::of_replays {
namespace {

// The first six are the kinds of chunk. Each holds a tick and a body, and is compressed and hashed here.
enum : std::uint32_t {
  highest_chunk_kind = 7,
  bare_bytes = 8,
  use = 9,
  sidecar = 10,
  // Content that is built in, added to the header, so that it need not take the changes meant for the rest.
  content_of_launch = 11,
};
enum : std::uint32_t { chunk_tick = 1, chunk_body = 2 };

std::vector<Bytes> known_content;
constexpr Tick last_tick = 200;

Bytes file_of(const Fields& input, const replay::Container& container) {
  Bytes file = container.preamble();
  for (const Field& part : input) {
    if (part.number == bare_bytes) file += part.bytes;
    if (part.number > highest_chunk_kind) continue;
    const Fields chunk = split(part.bytes).value_or(Fields{});
    const replay::ChunkKind kind{part.number};
    Bytes body = find(chunk, chunk_body).bytes;
    if (kind == replay::ChunkKind::header)
      body += known_content[find(input, content_of_launch).value % known_content.size()];
    file += test::must(replay::make_chunk(kind, static_cast<Tick>(find(chunk, chunk_tick).value), body));
  }
  return file;
}

void verify(replay::Reader& reader, const Fields& /*input*/) {
  if (cli::is_of_other_game(reader)) {
    cli::verify_relayed(reader, {});
  } else {
    replay::verify(reader, quick_game(), {.to = last_tick});
  }
}

void describe(replay::Reader& reader, const Fields& /*input*/) {
  const cli::ReplaySummary summary = cli::read_to_end(reader);
  cli::Report report;
  cli::add_origin(report, reader.header());
  report.add_ending(summary.ending);
  if (cli::is_of_other_game(reader)) {
    report = cli::describe_other_game(reader, summary, summary.last_tick).value_or(report);
  } else {
    report.add_match(reader.header().launch().settings(),
                     cli::with_stops(summary.ending.value_or(v1::Ending{}).standing(), summary, last_tick));
  }
  report.as_table();
  report.as_json();
}

void seek(replay::Reader& reader, const Fields& /*input*/) {
  const auto wander = [](auto player) {
    for (const Tick tick : {20U, 3U, 0U}) {
      if (player && player->seek(tick)) player->step();
    }
  };
  wander(replay::TrackPlayer::open(reader, quick_game()));
  wander(replay::SimulatedPlayer::open(reader, quick_game()));
}

std::string replay_path() {
  return scratch_path(fmt::format("replays/{}", MemoryArchive::replay_name));
}

void export_tables(replay::Reader& reader, const Fields& /*input*/) {
  using enum cli::ExportTable;
  const File out = test::must(open_file(scratch_path("export"), "wb"));
  for (const cli::ExportTable table : {orders, events, statistics, units, log, checksums}) {
    if (cli::is_of_other_game(reader) && !cli::check_table_of_other_game(reader, table)) continue;
    replay::Reader afresh = test::must(replay::Reader::open(replay_path()));
    cli::TableWriter writer(out.get(), table == orders ? cli::ExportFormat::csv : cli::ExportFormat::json,
                            {});
    cli::write_table(table, afresh, quick_game(), last_tick, writer);
    writer.finish();
  }
}

void serve_to_page(replay::Reader& reader, const Fields& /*input*/) {
  web::Timeline timeline;
  if (timeline.extend(reader, quick_game(), cli::FrontlineGuide(), last_tick)) timeline.json();
  for (const auto kind : {protocol::Viewpoint::Kind::everything, protocol::Viewpoint::Kind::team})
    web::make_segment(reader, quick_game(), {0, last_tick, {kind}, protocol::mib});
}

void compare_with_seed(replay::Reader& reader, const Fields& /*input*/) {
  replay::Reader other = test::must(replay::Reader::open(scratch_path("seed.mreplay")));
  replay::compare(reader, other, quick_game());
}

void play_back(replay::Reader& reader, const Fields& /*input*/) {
  const std::string path = replay_path();
  muster_config config{};
  config.size = sizeof config;
  config.replay = path.c_str();
  Instant now{};
  const auto clock = [&] { return now += std::chrono::milliseconds(30); };
  muster_client* opened = nullptr;
  const muster_status status = client::open_client(&config, {.now = clock}, &opened);
  client::ClientHandle handle(opened);
  if (status != MUSTER_OK) return;
  Caller caller(std::move(handle),
                cli::is_of_other_game(reader) ? Caller::Kind::other_game : Caller::Kind::peer, clock);
  caller.poll();
  muster_client_seek(opened, 12);
  muster_pace pace{};
  pace.size = sizeof pace;
  muster_client_pace(opened, &pace);
  caller.poll();
  muster_playback playback{};
  playback.size = sizeof playback;
  muster_client_playback(opened, &playback);
}

void resume(replay::Reader& reader, const Fields& input) {
  std::filesystem::remove_all(scratch_path("running"));
  Bytes file("\x89MUSTER SIDECAR\r\n\x1A");
  append_little_endian(file, server::DataDirectory::sidecar_version);
  const std::string name =
      "running/" + safe_file_name(reader.header().match_id().substr(0, 64)) + ".msidecar";
  scratch_file(name, file + find(input, sidecar).bytes);
  test::InstantDisk disk;
  SilentLog log;
  Served served;
  for (server::Unfinished& match : server::DataDirectory(scratch_path(), {}, disk, log).find_unfinished()) {
    const server::RoomPlan plan{match.remains.header.room()};
    served.server().resume_room(served.now(), plan, std::move(match));
  }
  served.pass(std::chrono::milliseconds(100));
  // Somebody comes to watch, and time passes.
  v1::ClientMessage hello;
  hello.mutable_hello()->set_protocol_version(protocol::version);
  hello.mutable_hello()->set_game(reader.header().launch().game());
  hello.mutable_hello()->set_rules_version(reader.header().launch().rules_version());
  v1::ClientMessage join;
  join.mutable_join()->set_room(reader.header().room());
  served.follow(
      *split(field(Served::message, hello) + field(Served::message, join) + field(Served::wait, 2000U)));
}

constexpr std::array uses{verify,        describe,          seek,      export_tables,
                          serve_to_page, compare_with_seed, play_back, resume};

void run_replays(const Fields& input) {
  if (find(input, static_cast<std::uint32_t>(replay::ChunkKind::desync)).number != 0)
    replay::read_desync_report(scratch_file("report.mdesync", file_of(input, replay::desync_container)));
  scratch_file(replay_path(), file_of(input, replay::replay_container));
  if (auto reader = replay::Reader::open(replay_path()))
    uses[find(input, use).value % uses.size()](*reader, input);
}

// Takes the content out of a header's body.
Bytes header_seed(Bytes& body) {
  auto header = protocol::parse<v1::ReplayHeader>(body).value();
  v1::ReplayHeader content;
  content.mutable_launch()->mutable_content()->Swap(header.mutable_launch()->mutable_content());
  known_content.push_back(content.SerializeAsString());
  body = header.SerializeAsString();
  return field(content_of_launch, known_content.size() - 1);
}

Bytes seed_from(BytesView file) {
  Bytes seed;
  file.remove_prefix(replay::replay_container.preamble_bytes());
  while (const auto head = replay::read_chunk_head(file.substr(0, replay::chunk_head_bytes))) {
    Bytes body = test::must(protocol::decompress(file.substr(replay::chunk_head_bytes, head->stored_bytes),
                                                 replay::max_chunk_bytes));
    if (head->kind == replay::ChunkKind::header) seed += header_seed(body);
    seed += field(static_cast<std::uint32_t>(head->kind),
                  field(chunk_tick, head->tick) + field(chunk_body, body));
    file.remove_prefix(replay::chunk_head_bytes + head->stored_bytes);
  }
  return seed;
}

Seeds replay_seeds() {
  known_content.emplace_back();
  Seeds seeds{seed_from(source_file("tests/fixtures/relayed-1.mdesync"))};
  for (const Bytes& session : sessions()) {
    Served served;
    served.follow(split(session).value());
    served.server().stop(served.now());
    served.pass(std::chrono::milliseconds(200));
    const MemoryArchive& archive = served.archive();
    if (!archive.replay) continue;
    if (seeds.size() == 1) scratch_file("seed.mreplay", *archive.replay);
    const Bytes seed = seed_from(*archive.replay) + field(sidecar, archive.sidecar);
    for (std::size_t index = 0; index < uses.size(); ++index) seeds.push_back(field(use, index) + seed);
  }
  seeds.push_back(field(
      bare_bytes,
      source_file("tests/fixtures/format-1.mreplay").substr(replay::replay_container.preamble_bytes())));
  return seeds;
}

}  // namespace

Target target() {
  return {replay_seeds, run_replays};
}

}  // namespace muster::fuzz::of_replays
