#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lobby/room.hpp"
#include "protocol/content.hpp"
#include "server/context.hpp"
#include "server/relay/past.hpp"
#include "server/studio.hpp"

namespace muster::server {

// All of a room's match that workers do: beginning or resuming it, its ticks, and keeping it in the archive.
// One job at a time may use it.
class MatchRunner {
 public:
  // A match that brings the server down would do so at every start.
  static constexpr std::uint32_t max_resumptions_at_one_tick = 5;

  struct Start {
    std::unique_ptr<MatchRunner> runner;
    protocol::PackedLaunch launch;
    Checkpoint checkpoint;
    // Of a relayed match that is resumed.
    std::optional<RelayPast> past{};
  };

  // What follows a tick, once its frame has left.
  struct Aftermath {
    Supply supply;
    std::optional<Checkpoint> checkpoint;
    std::vector<OrderSequence> logged_orders;
  };

  // The prelude is the first frames of an earlier match with the same launch. This one goes on from there.
  static Result<Start> begin(const Context& context, const lobby::Room& room, MatchTerms terms,
                             std::span<const v1::Frame> prelude = {});
  // The excerpt ends where the replay does. If this fails, the replay has been closed.
  static Result<Start> resume(const Context& context, const Unfinished& unfinished, const Excerpt& excerpt);

  const Match& match() const { return *match_; }
  SealedFrame step(TickInput input);
  Aftermath finish_tick(const v1::Frame& frame, const Demand& demand);
  Supply serve(const Demand& demand) { return studio_.between_ticks(demand); }
  // Puts all of it on the disk, for the next run of the server. Returns the tick.
  Tick suspend();
  // Puts what the room remembers on the disk, beside the computer players' last saves.
  void keep_room(Bytes memory);
  // A relayed match's, as a follower would be sent it.
  void record_save(BytesView packed);
  const v1::Sidecar& sidecar() const { return sidecar_; }

 private:
  MatchRunner(const Context& context, std::unique_ptr<Match> match, v1::Sidecar sidecar);
  static Start finish_starting(std::unique_ptr<MatchRunner> runner, const v1::ReplayHeader& header);
  void save_sidecar();

  const Context& context_;
  std::unique_ptr<Match> match_;
  v1::Sidecar sidecar_;
  bool sidecar_is_stale_ = false;
  Studio studio_;
};

}  // namespace muster::server
