#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/frontline/records/view.hpp"
#include "protocol/v1/match.pb.h"
#include "sim/world.hpp"

namespace muster::frontline::records {

inline constexpr protocol::Viewpoint everything{};
inline constexpr protocol::Viewpoint rounds_only{protocol::Viewpoint::Kind::rounds};
constexpr protocol::Viewpoint team_view(std::uint32_t team) {
  return {protocol::Viewpoint::Kind::team, team};
}

inline constexpr BytesView secret = "a secret of the server's";
inline constexpr Tick live_interval = 3;
inline constexpr Tick track_interval = 15;

// A recorder and a view that follows it. It throws, and so fails the test, if their checksums ever differ.
class Followed {
 public:
  Followed(const sim::World& world, protocol::Viewpoint viewpoint, Tick interval = live_interval,
           BytesView key = {});

  // After every tick. True if there was an update.
  bool follow();
  void update();

  protocol::ViewRecorder& recorder() { return *recorder_; }
  protocol::View& view() { return *view_; }
  const ViewState& state() const { return state_of(*view_); }
  std::span<const Event> events() const { return events_of(*view_); }
  const Bytes& last_records() const { return records_; }

 private:
  const sim::World& world_;
  Tick interval_;
  std::unique_ptr<protocol::ViewRecorder> recorder_;
  std::unique_ptr<protocol::View> view_ = make_view();
  Bytes records_;
};

// A match on the shipped duel map. The built-in player has the seats that are not "human".
struct Duel {
  explicit Duel(const std::vector<std::string>& players = {"builtin", "builtin"}, std::uint64_t seed = 1);

  // One tick, with these orders from seat 0 besides the computers'. Returns the reasons for any refusals.
  std::vector<std::string> step(const std::vector<Bytes>& payloads = {});
  void run_to(Tick tick);
  const sim::World& world() const;

  muster::v1::Launch launch;
  std::unique_ptr<protocol::Simulation> simulation;
  std::vector<std::unique_ptr<protocol::ComputerPlayer>> computers;  // By seat; null for none.
};

constexpr Tick minutes(Tick count) {
  return count * 60 * sim::ticks_per_second;
}

}  // namespace muster::frontline::records
