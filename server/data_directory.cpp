#include "server/data_directory.hpp"

#include <algorithm>
#include <ctime>
#include <system_error>
#include <utility>

#include "protocol/files.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"
#include "replay/desync_report.hpp"
#include "replay/file_sink.hpp"
#include "server/history.hpp"
#include "server/replay_pins.hpp"

namespace muster::server {
namespace {

namespace fs = std::filesystem;

constexpr BytesView sidecar_magic = "\x89MUSTER SIDECAR\r\n\x1A";
constexpr std::string_view sidecar_extension = ".msidecar";
constexpr std::size_t id_digits_in_a_name = 8;

std::string time_in_a_name(std::int64_t seconds) {
  return utc_text(seconds, "%Y%m%dT%H%M%SZ");
}

Bytes encode(const v1::Sidecar& sidecar) {
  Bytes bytes(sidecar_magic);
  append_little_endian(bytes, DataDirectory::sidecar_version);
  return bytes + sidecar.SerializeAsString();
}

Result<v1::Sidecar> read_sidecar(const fs::path& path) {
  constexpr std::size_t preamble_bytes = sidecar_magic.size() + sizeof DataDirectory::sidecar_version;
  std::error_code unknown;
  const auto bytes =
      read_file(path, std::min<std::uintmax_t>(fs::file_size(path, unknown), protocol::max_bulk_bytes));
  if (!bytes) return pass_on(bytes);
  if (bytes->size() < preamble_bytes || !bytes->starts_with(sidecar_magic))
    return fail("{} is not a sidecar", path.string());
  if (const auto version = read_little_endian<std::uint32_t>(*bytes, sidecar_magic.size());
      version != DataDirectory::sidecar_version) {
    return fail("{} is in sidecar format {}; upgrade Muster", path.string(), version);
  }
  auto sidecar = protocol::parse<v1::Sidecar>(BytesView(*bytes).substr(preamble_bytes));
  if (!sidecar || path.stem() != sidecar->match_id() || fs::path(sidecar->replay_file()).has_parent_path())
    return fail("{} is damaged", path.string());
  return std::move(*sidecar);
}

// Rather than removing it: the operator may be able to mend the cause.
fs::path move_aside(const fs::path& sidecar) {
  fs::path aside = sidecar.string() + ".failed";
  std::error_code absent;
  fs::rename(sidecar, aside, absent);
  return aside;
}

}  // namespace

void stamp(v1::ReplayHeader& header) {
  header.set_started_at(std::time(nullptr));
  header.set_recorder("muster " MUSTER_VERSION);
}

void save_report_in(const fs::path& directory, const v1::DesyncReport& report, Log& log) {
  const std::string stem =
      fmt::format("{}-{}-{}-tick-{}", time_in_a_name(std::time(nullptr)), safe_file_name(report.room()),
                  safe_file_name(report.name()), report.first_bad_tick());
  if (const auto path = replay::write_desync_report(directory, stem, report)) {
    log.warning("desync_report_saved", {{"room", report.room()}, {"file", path->string()}});
  } else {
    log.error("desync_report_lost", {{"room", report.room()}, {"reason", path.error().message}});
  }
}

std::vector<Unfinished> DataDirectory::find_unfinished() {
  std::vector<fs::path> paths;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(root_ / "running", absent)) {
    if (entry.path().extension() == sidecar_extension) paths.push_back(entry.path());
  }
  std::vector<Unfinished> found;
  for (const fs::path& path : paths) {
    auto match =
        read_sidecar(path).and_then([this](const v1::Sidecar& read) { return read_unfinished(read); });
    if (match) {
      mark_in_use(match->sidecar.replay_file(), true);
      found.push_back(std::move(*match));
      continue;
    }
    const fs::path aside = move_aside(path);
    log_.error("match_not_resumed", {{"reason", match.error().message}, {"sidecar", aside.string()}});
  }
  std::ranges::sort(found, {}, [](const Unfinished& match) { return match.sidecar.replay_file(); });
  return found;
}

Result<Unfinished> DataDirectory::read_unfinished(const v1::Sidecar& sidecar) const {
  const fs::path path = replay_path(sidecar.replay_file());
  auto remains = replay::read_remains(path, 0);
  if (!remains) return pass_on(remains);
  const v1::Launch& launch = remains->header.launch();
  if (remains->header.match_id() != sidecar.match_id() || launch.tick_us() == 0 ||
      launch.settings().seats_size() != sidecar.seats_size()) {
    return fail("{} is the replay of another match", path.string());
  }
  // Delayed watchers are owed a longer past.
  if (const Tick delay = watcher_delay_ticks(launch); delay > 0) remains = replay::read_remains(path, delay);
  if (!remains) return pass_on(remains);
  return Unfinished{sidecar, std::move(*remains)};
}

std::set<fs::path> DataDirectory::spared_replays() {
  std::set<fs::path> names = pinned_replays(root_ / "replays");
  const std::scoped_lock lock(mutex_);
  names.insert(replays_in_use_.begin(), replays_in_use_.end());
  return names;
}

void DataDirectory::set_retention(replay::Retention retention) {
  disk_.post([this, retention] { retention_ = retention; });
}

void DataDirectory::prune() {
  disk_.post([this] {
    const auto spared = spared_replays();
    for (const char* folder : {"replays", "desyncs"}) {
      for (const fs::path& path :
           replay::prune(root_ / folder, retention_, spared, fs::file_time_type::clock::now()))
        log_.info("file_pruned", {{"file", path.string()}});
    }
  });
}

void DataDirectory::keep_latest(std::string_view room, std::size_t count) {
  disk_.post([this, infix = "-" + safe_file_name(room) + "-", count] {
    const std::size_t time_digits = time_in_a_name(0).size();
    const auto spared = spared_replays();
    std::vector<fs::path> paths;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(root_ / "replays", absent)) {
      const std::string stem = entry.path().stem();
      const bool of_room = stem.size() == time_digits + infix.size() + id_digits_in_a_name &&
                           stem.substr(time_digits).starts_with(infix);
      if (of_room && entry.path().extension() == ".mreplay" && !spared.contains(entry.path().filename()))
        paths.push_back(entry.path());
    }
    std::ranges::sort(paths, std::ranges::greater{});
    for (std::size_t index = count; index < paths.size(); ++index) fs::remove(paths[index], absent);
  });
}

Archive::Recording DataDirectory::begin_replay(v1::ReplayHeader& header) {
  stamp(header);
  // The match's id keeps names apart, whatever the wall clock does.
  std::string name =
      fmt::format("{}-{}-{}.mreplay", time_in_a_name(header.started_at()), safe_file_name(header.room()),
                  header.match_id().substr(0, id_digits_in_a_name));
  mark_in_use(name, true);
  return {disk_.add([path = replay_path(name)] { return replay::create_new_file(path); },
                    tell_operator(header.room())),
          name};
}

std::unique_ptr<replay::Sink> DataDirectory::continue_replay(const Unfinished& match) {
  return disk_.add([path = replay_path(match.sidecar.replay_file()),
                    size = match.remains.sound_bytes] { return replay::reopen_file(path, size); },
                   tell_operator(match.remains.header.room()));
}

void DataDirectory::close_unplayable(const Unfinished& match) {
  disk_.post([this, path = replay_path(match.sidecar.replay_file()), size = match.remains.sound_bytes] {
    if (const auto closed = replay::close_unplayable(path, size); !closed)
      log_.error("replay_not_closed", {{"reason", closed.error().message}});
  });
}

void DataDirectory::save_report(v1::DesyncReport report) {
  disk_.post([this, report = std::move(report)] { save_report_in(root_ / "desyncs", report, log_); });
}

void DataDirectory::save_sidecar(const v1::Sidecar& sidecar) {
  disk_.post([this, path = sidecar_path(sidecar), bytes = encode(sidecar)] {
    const auto written = write_private_file(path, bytes, IfExists::replace);
    // Every checkpoint tries again, and once is enough to say so.
    if (std::exchange(sidecars_failing_, !written) || written) return;
    ++disk_errors_;
    log_.error("sidecar_not_saved", {{"reason", written.error().message}});
  });
}

void DataDirectory::set_aside(const v1::Sidecar& sidecar) {
  disk_.post([path = sidecar_path(sidecar)] { move_aside(path); });
}

void DataDirectory::release(const v1::Sidecar& sidecar) {
  disk_.post([this, path = sidecar_path(sidecar), replay = sidecar.replay_file()] {
    std::error_code absent;
    fs::remove(path, absent);
    mark_in_use(replay, false);
  });
  prune();
}

fs::path DataDirectory::sidecar_path(const v1::Sidecar& sidecar) const {
  return root_ / "running" / (sidecar.match_id() + std::string(sidecar_extension));
}

replay::Disk::OnChange DataDirectory::tell_operator(std::string room) {
  return [this, &log = log_, room = std::move(room)](replay::Durability durability, const Error& cause) {
    if (durability != replay::Durability::restored) ++disk_errors_;
    switch (durability) {
      case replay::Durability::suspended:
        log.error("durability_suspended", {{"room", room}, {"reason", cause.message}});
        break;
      case replay::Durability::restored: log.info("durability_restored", {{"room", room}}); break;
      case replay::Durability::abandoned:
        log.error("replay_stopped", {{"room", room}, {"reason", cause.message}});
        break;
    }
  };
}

void DataDirectory::mark_in_use(const std::string& file_name, bool in_use) {
  const std::scoped_lock lock(mutex_);
  if (in_use) {
    replays_in_use_.insert(file_name);
  } else {
    replays_in_use_.erase(file_name);
  }
}

}  // namespace muster::server
