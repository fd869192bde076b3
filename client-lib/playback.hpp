#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "client-lib/follower.hpp"
#include "client-lib/source.hpp"
#include "replay/reader.hpp"

namespace muster::client {

// A replay, handed over as a server hands a match to a watcher.
class Playback final : public Source {
 public:
  static constexpr std::uint32_t max_speed_percent = 100'000;

  // The hello says what the caller simulates.
  static Outcome<std::unique_ptr<Playback>> open(const char* path, const v1::Hello& hello,
                                                 std::function<Instant()> clock);

  Playback(replay::Reader reader, replay::Reader scout, std::function<Instant()> clock);

  Outcome<const muster_event*> poll(Duration timeout) override;
  Outcome<muster_pace> pace() override;
  void flush() override {}
  Outcome<> report_checksum(Tick tick, Checksum checksum) override;
  Outcome<> report_state(BytesView state) override;
  Outcome<> report_result(v1::Standing standing) override;
  muster_statistics statistics() const override;
  void leave() override;

  Outcome<> seek(Tick tick);
  Outcome<> set_speed(std::uint32_t percent);
  muster_playback describe() const;

 private:
  const v1::Launch& launch() const { return reader_.header().launch(); }
  bool relayed() const { return launch().settings().terms().relayed(); }
  void find_the_end();
  Result<v1::Snapshot> scout_to(Tick tick);
  Result<> begin_at(v1::Snapshot snapshot, muster_snapshot_cause cause);
  Result<std::optional<Event>> next_event();
  Result<> read_frame();
  Result<> raise_desync();
  void close(Closed why);
  Steps steps_to(Tick tick) const { return std::max(tick, first_tick_) - first_tick_; }

  replay::Reader reader_;
  replay::Reader scout_;  // Looks for a snapshot while the other keeps its place.
  std::function<Instant()> clock_;
  Tick last_tick_ = 0;
  bool complete_ = false;

  std::deque<Event> events_;
  HeldEvent held_;
  ChecksumTally tally_;
  std::optional<Follower> follower_;
  Tick first_tick_ = 0;
  bool launched_ = false;  // The caller has been handed a snapshot, so its game may have moved on.
  bool at_the_end_ = false;
  std::optional<Closed> closed_;
  bool finished_ = false;

  Playhead playhead_;
  Steps allowed_ = all_steps;
  std::optional<Tick> sought_;
  std::uint32_t speed_percent_ = 100;
};

}  // namespace muster::client
