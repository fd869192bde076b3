#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/bytes.hpp"
#include "protocol/ids.hpp"
#include "protocol/result.hpp"
#include "protocol/time.hpp"

namespace muster::v1 {
class Catalog;
class Launch;
class MatchSettings;
class Standing;
}  // namespace muster::v1

// All that the network code knows of a game.
namespace muster::protocol {

// The SeatSettings.player of a seat that a client fills.
inline constexpr std::string_view human_player = "human";

struct OrderView {
  Seat seat;
  BytesView payload;
};

struct DeclinedOrder {
  std::size_t index;  // Among the frame's orders.
  std::string reason;
};

// Threads for computer players that must not hold up a tick.
class Thinkers {
 public:
  virtual ~Thinkers() = default;
  // Returns at once. The job may outlive its match, and is dropped if the server stops first.
  virtual void run(std::function<void()> job) = 0;
};

// A line of chat that a computer player hears or says.
struct Remark {
  Seat seat{};
  std::string text;
  bool to_team = false;
};

// For the author of a computer player, and kept from its opponents until the match is over.
struct LogLine {
  enum class Kind { print, say, stop, limit };

  Tick tick = 0;
  Kind kind = Kind::print;
  std::string text;
};

// What a computer player has done beside giving orders.
struct ComputerNews {
  std::vector<LogLine> log;
  std::vector<Remark> remarks;
  // On the thinkers' threads.
  Duration thinking_time{};
};

// Reads the simulation or the view that made it, and must not outlive it.
class ComputerPlayer {
 public:
  virtual ~ComputerPlayer() = default;
  // The order payloads for the next frame. Changes nothing in what it reads.
  virtual std::vector<Bytes> think() = 0;

  // What it has in mind, for a restarted server. The match may resume some seconds before or after the save.
  virtual Bytes save() const = 0;
  // Before the first think(). If it fails, the player goes on as if it had just sat down.
  virtual Result<> restore(BytesView saved) = 0;

  // The rest is for players that run other people's scripts.

  // From now on think() does not wait for the script, and returns the orders that are ready.
  virtual void think_on(Thinkers& /*thinkers*/) {}
  // Has the script save when it next runs. save() gives the last such save.
  virtual void prepare_save() {}
  // Waits for all that the script has been given to do.
  virtual void catch_up() {}
  // After the last think() of a match.
  virtual void conclude() {}
  virtual void hear(const Remark& /*remark*/) {}
  virtual ComputerNews take_news() { return {}; }
  // Why the game's own player has taken the script's place. Empty until then.
  virtual std::string_view stopped() const { return {}; }
};

// What a record feed shows.
struct Viewpoint {
  enum class Kind { everything, team, rounds };

  Kind kind = Kind::everything;
  std::uint32_t team = 0;

  auto operator<=>(const Viewpoint&) const = default;
};

// Turns a simulation into records, for followers that simulate nothing. It begins with the view of the tick
// on which it was made, reads its simulation, and must not outlive it.
class ViewRecorder {
 public:
  virtual ~ViewRecorder() = default;

  // After every tick.
  virtual void observe() = 0;
  // What takes a follower's view from the last call's tick to this one's, with the events between them.
  virtual Bytes take_records() = 0;

  // These describe the view as of the last records taken.
  virtual Bytes keyframe() const = 0;
  virtual Checksum checksum() const = 0;
};

// One match's state. Used by one thread at a time. Orders and snapshots may come from anyone.
class Simulation {
 public:
  virtual ~Simulation() = default;

  virtual std::vector<DeclinedOrder> step(std::span<const OrderView> orders) = 0;
  virtual Tick tick() const = 0;
  virtual Checksum checksum() const = 0;
  // Once true, it stays true and the winner stands, though step() still works.
  virtual bool decided() const = 0;
  virtual v1::Standing standing() const = 0;
  // Why the game cannot go on. Empty while it can.
  virtual std::string_view fault() const { return {}; }

  virtual Bytes snapshot() const = 0;
  // Leaves the state as it was if it fails.
  virtual Result<> load(BytesView snapshot) = 0;
  // After load(), for a game whose snapshots do not hold their tick.
  virtual void set_tick(Tick /*tick*/) {}
  // A line for each of the first fields in which the snapshot differs from this state.
  virtual Result<std::vector<std::string>> diff(BytesView snapshot) const = 0;
  // Changes the state outside any frame, to exercise the handling of desyncs.
  virtual void corrupt() = 0;

  virtual Result<std::unique_ptr<ComputerPlayer>> make_computer(Seat seat, std::string_view player) const = 0;

  // The rest is for games that have records, or whose orders name things.

  // With a secret, a team's view calls things by aliases that tell nothing of how many there are. The same
  // secret gives the same aliases, in any process.
  virtual std::unique_ptr<ViewRecorder> record(Viewpoint /*viewpoint*/, BytesView /*secret*/) const {
    return nullptr;
  }
  // An order written in such aliases, in the simulation's own terms. Its fate must not betray what the seat's
  // team cannot see.
  virtual Bytes resolve_aliases(OrderView order, BytesView /*secret*/) const { return Bytes(order.payload); }
  // A test, good for the rest of the match, of whether an order names something that does not exist yet.
  virtual std::function<bool(BytesView payload)> horizon() const {
    return [](BytesView /*payload*/) { return false; };
  }
};

// What a follower of records holds. It reads the records of every rules version, which may come from anyone.
class View {
 public:
  virtual ~View() = default;

  // After a failure the view is of no use until a keyframe loads.
  virtual Result<> load(BytesView keyframe) = 0;
  virtual Result<> apply(BytesView records) = 0;
  virtual Checksum checksum() const = 0;
  // For passing the feed on to another follower.
  virtual Bytes keyframe() const = 0;
  // As far as the view shows it.
  virtual v1::Standing standing() const = 0;
  virtual void corrupt() = 0;

  // A line for each round in flight on which this view and a simulation at the same tick disagree.
  virtual std::vector<std::string> check_rounds(const Simulation& simulation) const = 0;
  // Its think() is called after every keyframe and update, rather than on every tick.
  virtual Result<std::unique_ptr<ComputerPlayer>> make_computer(const v1::Launch& launch, Seat seat,
                                                                std::string_view player) const = 0;
};

class Campaigns;

// Safe to call from several threads.
class Game {
 public:
  virtual ~Game() = default;

  virtual std::string_view id() const = 0;
  virtual std::uint32_t rules_version() const = 0;
  // Whether Simulation::make_computer() would accept this player.
  virtual Result<> check_computer(std::string_view player) const = 0;
  // The computer player that holds the seat of somebody who stays away. Empty if there is none.
  virtual std::string_view stand_in() const = 0;
  // The order by which a seat gives up. Empty if there is none.
  virtual Bytes surrender() const = 0;
  // May read content, which is slow.
  virtual v1::Catalog catalog() const = 0;
  // Checks the settings, fills in their defaults and gathers the content that they name.
  virtual Result<v1::Launch> prepare(const v1::MatchSettings& settings) const = 0;
  // The state at tick 0, from the launch alone.
  virtual Result<std::unique_ptr<Simulation>> launch(const v1::Launch& launch) const = 0;
  // Null, as Simulation::record() is, for a game that has no records.
  virtual std::unique_ptr<View> make_view() const { return nullptr; }
  // Null for a game that has none.
  virtual std::shared_ptr<const Campaigns> campaigns() const { return nullptr; }
};

}  // namespace muster::protocol
