#include "games/frontline/records/recorder.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "games/frontline/records/capture.hpp"
#include "games/frontline/records/codec.hpp"
#include "games/frontline/records/event_log.hpp"
#include "games/frontline/records/limits.hpp"
#include "games/frontline/records/mission_tables.hpp"
#include "games/frontline/records/round_tracker.hpp"
#include "games/frontline/records/rounds.hpp"
#include "games/frontline/records/sector_chart.hpp"

namespace muster::frontline::records {
namespace {

class Recorder final : public protocol::ViewRecorder {
 public:
  Recorder(const sim::World& world, protocol::Viewpoint viewpoint, BytesView secret)
      : perspective_(world, viewpoint, secret),
        legend_(write_legend(world.scenario(), viewpoint)),
        held_{{}, legend_of(world.scenario(), viewpoint), now()},
        observed_(now()),
        tracker_(perspective_, held_.legend),
        log_(perspective_),
        chart_(perspective_) {
    hold(wanted());
  }

  void observe() override {
    if (std::exchange(observed_, now()) == now()) return;
    const auto earlier = std::ssize(events_);
    tracker_.observe(events_);
    if (!perspective_.rounds_only()) log_.observe(events_);
    // By what they say, so that their order tells nothing more.
    std::sort(events_.begin() + earlier, events_.end());
    // The changes to the table of rounds make up for any that are dropped.
    events_.resize(std::min(events_.size(), max_events));
  }

  Bytes take_records() override {
    observe();
    drift(held_, now());
    [[maybe_unused]] const auto followed = follow_rounds(held_.rounds, events_);
    assert(followed);
    Tables next = wanted();
    Bytes records = write_update(held_, events_, next);
    hold(std::move(next));
    events_.clear();
    return records;
  }

  Bytes keyframe() const override { return write_keyframe(held_, legend_); }
  Checksum checksum() const override { return checksum_; }

 private:
  Tick now() const { return perspective_.world().state().globals.tick; }

  Tables wanted() {
    Tables tables = capture(perspective_, held_);
    tables.rounds = tracker_.rounds();
    tables.sectors = chart_.sectors();
    capture_mission(perspective_, tables);
    return tables;
  }

  void hold(Tables tables) {
    static_cast<Tables&>(held_) = std::move(tables);
    checksum_ = checksum_of(held_);
  }

  Perspective perspective_;
  Bytes legend_;
  ViewState held_;  // By a follower.
  Checksum checksum_{};
  Tick observed_;
  RoundTracker tracker_;
  EventLog log_;
  SectorChart chart_;
  std::vector<Event> events_;
};

}  // namespace

std::unique_ptr<protocol::ViewRecorder> make_recorder(const sim::World& world, protocol::Viewpoint viewpoint,
                                                      BytesView secret) {
  return std::make_unique<Recorder>(world, viewpoint, secret);
}

}  // namespace muster::frontline::records
