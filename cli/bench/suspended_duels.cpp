#include "cli/bench/suspended_duels.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>
#include <thread>
#include <utility>

#include "cli/terminal.hpp"
#include "lobby/room.hpp"
#include "protocol/files.hpp"
#include "replay/background_writer.hpp"
#include "server/data_directory.hpp"
#include "server/match.hpp"
#include "server/service/console_log.hpp"

namespace muster::cli {
namespace {

constexpr std::uint64_t max_seeds_per_duel = 100;

std::string duel_room(std::uint32_t index) {
  return fmt::format("duel-{}", index + 1);
}

class DuelMaker {
 public:
  DuelMaker(const protocol::Game& game, server::Archive& archive, DuelsWanted wanted)
      : game_(game), archive_(archive), wanted_(wanted) {}

  // On any number of threads.
  Result<> work() {
    for (std::uint32_t index = next_++; index < wanted_.count; index = next_++) {
      if (auto made = make(index); !made) {
        next_ = wanted_.count;
        return made;
      }
    }
    return {};
  }

  std::uint32_t begun() const { return std::min(next_.load(), wanted_.count); }

 private:
  Result<> make(std::uint32_t index) {
    for (std::uint64_t attempt = 0; attempt < max_seeds_per_duel; ++attempt) {
      if (interrupted()) return fail("interrupted");
      const auto lasted = try_seed(index, 1 + index + attempt * wanted_.count);
      if (!lasted) return pass_on(lasted);
      if (*lasted) return {};
    }
    return fail("none of {} duels lasted so long; ask for fewer --minutes or --seconds", max_seeds_per_duel);
  }

  Result<bool> try_seed(std::uint32_t index, std::uint64_t seed) {
    v1::MatchSettings settings;
    settings.set_seed(seed);
    const auto launch = game_.prepare(settings);
    if (!launch) return pass_on(launch);
    const auto started = server::Match::start(game_, *launch, std::nullopt);
    if (!started) return pass_on(started);
    server::Match& match = **started;

    v1::Sidecar sidecar;
    sidecar.set_match_id(lobby::new_match_id());
    v1::ReplayHeader header = match.header(*launch);
    header.set_room(duel_room(index));
    header.set_match_id(sidecar.match_id());
    server::Archive::Recording recording = archive_.begin_replay(header);
    sidecar.set_replay_file(recording.file_name);
    match.record_to(std::move(recording.sink), &header);
    match.checkpoint();

    const Tick suspended_at =
        wanted_.ticks_played + 1 +
        index * match.state().ticks_in(server::Match::checkpoint_interval) / wanted_.count;
    while (match.state().tick() < suspended_at && !match.due_ending()) match.record(match.step({}).frame);
    match.checkpoint();
    for (auto& [seat, saved] : match.computers().saves()) sidecar.add_seats()->set_computer(std::move(saved));

    // The server will play these very ticks.
    while (match.state().tick() < suspended_at + wanted_.ticks_left && !match.due_ending()) match.step({});
    if (match.due_ending()) return false;
    archive_.save_sidecar(sidecar);
    return true;
  }

  const protocol::Game& game_;
  server::Archive& archive_;
  DuelsWanted wanted_;
  std::atomic<std::uint32_t> next_ = 0;
};

Result<> make_on_all_cores(DuelMaker& maker, DuelsWanted wanted) {
  std::vector<std::future<Result<>>> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (auto& thread : threads) thread = std::async(std::launch::async, &DuelMaker::work, &maker);
  ProgressLine progress;
  Result<> outcome;
  for (auto& thread : threads) {
    while (thread.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
      if (progress.due())
        progress.show_text(fmt::format("playing duel {} of {}", maker.begun(), wanted.count));
    }
    if (auto worked = thread.get(); !worked) outcome = std::move(worked);
  }
  return outcome;
}

}  // namespace

Result<std::vector<std::string>> suspend_duels(const std::filesystem::path& data_dir,
                                               const protocol::Game& game, DuelsWanted wanted) {
  if (const auto made = make_directories(data_dir / "replays"); !made) return pass_on(made);
  const auto log = server::make_console_log(server::LogLevel::warning);
  std::optional<replay::BackgroundWriter> disk(std::in_place);
  server::DataDirectory archive(data_dir, {}, *disk, *log);
  DuelMaker maker(game, archive, wanted);
  const Result<> made = make_on_all_cores(maker, wanted);
  disk.reset();  // Waits for the last write.
  if (!made) return pass_on(made);

  std::vector<std::string> rooms;
  rooms.reserve(wanted.count);
  for (std::uint32_t index = 0; index < wanted.count; ++index) rooms.push_back(duel_room(index));
  return rooms;
}

}  // namespace muster::cli
