#pragma once

#include <functional>
#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "server/hosted_room.hpp"

namespace muster::server {

// A server's rooms: it opens them within its limits, finds them, and keeps the operator's own open.
class Rooms {
 public:
  // After a standing room could not be opened, or its match could not be launched.
  static constexpr Duration standing_retry_interval = std::chrono::seconds(60);

  using Opened = std::function<void(Instant, lobby::Verdict<HostedRoom*>)>;

  explicit Rooms(Context& context) : context_(context) {}

  // It reads the content on this thread.
  lobby::Verdict<HostedRoom*> open_now(Instant now, const RoomPlan& plan);
  // Reading content would make other matches' ticks late, so a worker does it. `opened` is called later,
  // unless this fails.
  lobby::Verdict<> open(Instant now, const RoomPlan& plan, Opened opened);
  lobby::Verdict<> open_rematch(Instant now, const HostedRoom& room, Opened opened);
  Result<> resume(Instant now, const RoomPlan& plan, Unfinished match);
  void set_standing(Instant now, std::vector<RoomPlan> plans);
  // Without waiting for the time to try again.
  void reopen_standing(Instant now);

  // With a reason, no room is opened.
  void set_closed(std::optional<lobby::Refusal> why) { closed_ = std::move(why); }
  // Why a client could not make one now.
  lobby::Verdict<> check_capacity(Instant now) const;

  // Null if there is none, or it is over.
  HostedRoom* find(std::string_view name);
  // Null unless one that is not over has it.
  HostedRoom* with_career(std::string_view id);
  // One whose ending its watchers have yet to see. An empty name means any.
  HostedRoom* in_its_tail(Instant now, std::string_view name);
  lobby::Verdict<HostedRoom*> find_for(Instant now, const Session& session, const v1::Join& request);
  std::list<HostedRoom>& all() { return rooms_; }
  const std::list<HostedRoom>& all() const { return rooms_; }
  // Whether upkeep() has anything to do.
  bool dormant() const { return rooms_.empty() && (standing_.empty() || closed_); }
  bool idle() const { return rooms_.empty() && in_preparation_.empty(); }

  void upkeep(Instant now);

 private:
  struct Standing {
    RoomPlan plan;
    Instant next_try{};
  };

  lobby::Verdict<> check_plan(const RoomPlan& plan);
  lobby::Verdict<> check_limits(Instant now, const RoomPlan& plan) const;
  lobby::Verdict<> check_share(Instant now, const RoomPlan& plan, const HostedRoom* replaced) const;
  lobby::Verdict<lobby::Proposal> propose(const RoomPlan& plan) const;
  lobby::Verdict<> prepare(const RoomPlan& plan, v1::RoomMemory memory, Opened opened);
  lobby::Verdict<HostedRoom*> add(Instant now, const RoomPlan& plan, Result<Preparation> preparation,
                                  lobby::Cast cast, const v1::RoomMemory& memory);
  void keep_open(Instant now, Standing& standing);
  bool being_prepared(std::string_view name) const;
  HostedRoom* best_for(const Session& session, const v1::Join& request);
  std::string names(Instant now, const v1::Hello& hello) const;

  Context& context_;
  std::list<HostedRoom> rooms_;
  std::list<RoomPlan> in_preparation_;
  std::vector<Standing> standing_;
  std::optional<lobby::Refusal> closed_;
};

}  // namespace muster::server
