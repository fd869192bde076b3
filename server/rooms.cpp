#include "server/rooms.hpp"

#include <algorithm>
#include <utility>

#include "lobby/terms.hpp"
#include "protocol/text.hpp"
#include "server/games.hpp"

namespace muster::server {
namespace {

using lobby::as_request;
using lobby::refuse;
using lobby::Verdict;
using v1::Goodbye;

constexpr std::size_t max_names_in_a_refusal = 12;

bool same_name(std::string_view one, std::string_view other) {
  return lower_case(one) == lower_case(other);
}

bool same_plan(const RoomPlan& one, const RoomPlan& other) {
  return one.name == other.name && one.password == other.password &&
         one.settings.SerializeAsString() == other.settings.SerializeAsString() &&
         one.options.SerializeAsString() == other.options.SerializeAsString();
}

// The plan has been checked.
v1::RoomMemory first_memory(const RoomPlan& plan) {
  v1::RoomMemory memory;
  *memory.mutable_options() = lobby::complete_options(plan.options).value();
  memory.set_password(plan.password);
  memory.set_standing(plan.standing);
  return memory;
}

}  // namespace

Verdict<HostedRoom*> Rooms::open_now(Instant now, const RoomPlan& plan) {
  if (const auto allowed = check_plan(plan).and_then([&] { return check_limits(now, plan); }); !allowed)
    return pass_on(allowed);
  return propose(plan).and_then([&](const lobby::Proposal& proposal) {
    const protocol::Game& game = *find_game(context_, plan.settings.game()).value();
    return add(now, plan, prepare_proposal(game, context_.options.watcher_delay_s, proposal), proposal.cast,
               first_memory(plan));
  });
}

Verdict<> Rooms::open(Instant now, const RoomPlan& plan, Opened opened) {
  if (auto sound = check_plan(plan); !sound) return sound;
  auto allowed = check_limits(now, plan);
  if (allowed) return prepare(plan, first_memory(plan), std::move(opened));
  ++context_.statistics.rooms_refused;
  return allowed;
}

// It takes the old room's place, so a full server allows it; a bound remains, since the old one lingers.
Verdict<> Rooms::open_rematch(Instant now, const HostedRoom& room, Opened opened) {
  RoomPlan plan{.name = room.name(),
                .settings = room.lobby().settings_for_rematch(),
                .draws_seed = true,
                .creator_address = room.plan().creator_address};
  if (auto sound = check_plan(plan); !sound) return sound;
  if (auto allowed = check_share(now, plan, &room); !allowed) return allowed;
  if (rooms_.size() >= 2 * context_.options.max_rooms) return check_capacity(now);
  v1::RoomMemory memory = room.lobby().memory_for_rematch(now);
  memory.set_standing(false);
  return prepare(plan, std::move(memory), std::move(opened));
}

Result<> Rooms::resume(Instant now, const RoomPlan& plan, Unfinished match) {
  protocol::Ledger ledger(match.remains.header.launch().settings());
  Result<> sound = ledger.load(match.remains.checkpoints.front());
  for (const v1::Frame& frame : match.remains.frames)
    sound = sound.and_then([&] { return ledger.note(frame); });
  if (sound) {
    rooms_.emplace_back(now, context_, plan, std::move(match), ledger);
  } else {
    context_.options.archive->set_aside(match.sidecar);
  }
  return sound;
}

Verdict<> Rooms::check_plan(const RoomPlan& plan) {
  if (closed_) return tl::unexpected(*closed_);
  const auto sound =
      check_name("room's name", plan.name)
          .and_then([&] { return lobby::check_password(plan.password); })
          .and_then([&] { return lobby::complete_options(plan.options).map([](const auto&) {}); });
  if (!sound) return as_request(sound);
  if (const auto game = find_game(context_, plan.settings.game()); !game) return pass_on(game);
  const auto named = [&](const Standing& standing) { return same_name(standing.plan.name, plan.name); };
  if (find(plan.name) != nullptr || (!plan.standing && std::ranges::any_of(standing_, named))) {
    return refuse(Goodbye::REASON_ROOM_EXISTS,
                  "there is a room named '{}' already; join it, or choose another name", plan.name);
  }
  return {};
}

Verdict<> Rooms::check_limits(Instant now, const RoomPlan& plan) const {
  // The operator's own rooms are never crowded out.
  if (plan.standing) return {};
  return check_capacity(now).and_then([&] { return check_share(now, plan, nullptr); });
}

// A room that is over counts until its watchers have seen the end, since it stays for so long.
Verdict<> Rooms::check_share(Instant now, const RoomPlan& plan, const HostedRoom* replaced) const {
  const auto theirs = [&](const RoomPlan& other) { return other.creator_address == plan.creator_address; };
  const auto count =
      std::ranges::count_if(in_preparation_, theirs) + std::ranges::count_if(rooms_, [&](const auto& room) {
        return &room != replaced && !room.over_for_watchers(now) && theirs(room.plan());
      });
  if (!plan.creator_address.empty() &&
      std::cmp_greater_equal(count, context_.options.max_rooms_per_address)) {
    return refuse(Goodbye::REASON_SERVER_FULL, "your address has made {} rooms, which is the server's limit",
                  count);
  }
  return {};
}

Verdict<> Rooms::check_capacity(Instant now) const {
  if (closed_) return tl::unexpected(*closed_);
  if (rooms_.size() + in_preparation_.size() >= context_.options.max_rooms) {
    return refuse(Goodbye::REASON_SERVER_FULL, "the server is at its limit of {} rooms",
                  context_.options.max_rooms);
  }
  if (context_.load.short_of_cpu(now) || context_.load.short_of_bandwidth(now))
    return refuse(Goodbye::REASON_SERVER_FULL, "another match would slow those that are running; try later");
  return {};
}

Verdict<lobby::Proposal> Rooms::propose(const RoomPlan& plan) const {
  v1::MatchSettings settings = plan.settings;
  const std::string& named = plan.settings.career();
  if (!named.empty() || (plan.draws_seed && settings.seed() == 0)) settings.set_seed(lobby::draw_seed());
  if (named.empty()) return lobby::Proposal{std::move(settings)};
  const CareerDesk& desk = *context_.careers;
  const auto career = plan.creator ? desk.find_for(*plan.creator, named) : desk.find_for_operator(named);
  const auto free = career.and_then([&](const CareerDesk::Shared& found) { return desk.check_free(*found); });
  return as_request(free).map([&] { return lobby::Proposal::of_career(*career, std::move(settings)); });
}

Verdict<> Rooms::prepare(const RoomPlan& plan, v1::RoomMemory memory, Opened opened) {
  const auto proposal = propose(plan);
  if (!proposal) return pass_on(proposal);
  const auto pending = in_preparation_.insert(in_preparation_.end(), plan);
  context_.workers.compute(
      [&game = *find_game(context_, plan.settings.game()).value(), delay = context_.options.watcher_delay_s,
       proposal = *proposal] { return prepare_proposal(game, delay, proposal); },
      [this, pending, cast = proposal->cast, memory = std::move(memory), opened = std::move(opened)](
          Instant now, Result<Preparation> preparation) {
        const RoomPlan prepared = std::move(*pending);
        in_preparation_.erase(pending);
        // Another may have taken the name meanwhile.
        opened(now, check_plan(prepared).and_then(
                        [&] { return add(now, prepared, std::move(preparation), cast, memory); }));
      });
  return {};
}

Verdict<HostedRoom*> Rooms::add(Instant now, const RoomPlan& plan, Result<Preparation> preparation,
                                lobby::Cast cast, const v1::RoomMemory& memory) {
  if (!preparation) return refuse(Goodbye::REASON_BAD_REQUEST, "{}", preparation.error().message);
  if (cast.career) {
    if (const auto free = as_request(context_.careers->check_free(*cast.career)); !free) return pass_on(free);
  }
  context_.log.info("room_opened", {{"room", plan.name}, {"game", preparation->launch.game()}});
  for (HostedRoom& earlier : rooms_) {
    const bool succeeded = plan.standing ? earlier.lobby().standing() : !plan.creator;
    if (succeeded && !earlier.reopened() && same_name(earlier.name(), plan.name)) earlier.note_reopened(now);
  }
  return &rooms_.emplace_back(now, context_, plan, std::move(*preparation), std::move(cast), memory);
}

void Rooms::set_standing(Instant now, std::vector<RoomPlan> plans) {
  for (const Standing& old : standing_) {
    HostedRoom* const room = find(old.plan.name);
    const bool kept =
        std::ranges::any_of(plans, [&](const RoomPlan& plan) { return same_name(plan.name, old.plan.name); });
    if (room != nullptr && room->lobby().standing() && !kept)
      room->wind_down(now, {Goodbye::REASON_ROOM_CLOSED, "the operator has removed the room"});
  }
  standing_.clear();
  for (RoomPlan& plan : plans) {
    plan.standing = plan.draws_seed = true;
    standing_.push_back({std::move(plan)});
  }
  upkeep(now);
}

void Rooms::reopen_standing(Instant now) {
  for (Standing& standing : standing_) standing.next_try = now;
  upkeep(now);
}

void Rooms::keep_open(Instant now, Standing& standing) {
  const std::string& name = standing.plan.name;
  if (HostedRoom* room = find(name)) {
    // People who are getting ready keep the room that they came for. After them it is made afresh, with the
    // present plan and with nobody barred.
    const bool idle = room->lobby().standing() && !room->launched() && room->guests().empty() &&
                      !room->lobby().awaits_somebody();
    if (idle && (room->visited() || !same_plan(room->plan(), standing.plan))) {
      room->close(now, {Goodbye::REASON_ROOM_CLOSED, "the room is being opened again"});
      standing.next_try = now;
    }
    // Only a room that fails at once, again and again, must be held back.
    const bool sound =
        room->launched() ? room->lobby().phase() == v1::PHASE_RUNNING : !room->room().open_seats().empty();
    if (sound) standing.next_try = now;
    return;
  }
  if (closed_ || now < standing.next_try || being_prepared(name)) return;
  standing.next_try = now + standing_retry_interval;
  const auto report = [&log = context_.log, name](const auto& opened) {
    if (!opened) log.error("standing_room_not_opened", {{"room", name}, {"reason", opened.error().text}});
  };
  report(open(now, standing.plan, [report](Instant, const Verdict<HostedRoom*>& opened) { report(opened); }));
}

bool Rooms::being_prepared(std::string_view name) const {
  return std::ranges::any_of(in_preparation_,
                             [name](const RoomPlan& plan) { return same_name(plan.name, name); });
}

HostedRoom* Rooms::find(std::string_view name) {
  const auto room = std::ranges::find_if(rooms_, [name](const HostedRoom& candidate) {
    return !candidate.over() && same_name(candidate.name(), name);
  });
  return room == rooms_.end() ? nullptr : &*room;
}

HostedRoom* Rooms::with_career(std::string_view id) {
  const auto room = std::ranges::find_if(rooms_, [id](const HostedRoom& candidate) {
    return !candidate.over() && candidate.room().settings().career() == id;
  });
  return room == rooms_.end() ? nullptr : &*room;
}

Verdict<HostedRoom*> Rooms::find_for(Instant now, const Session& session, const v1::Join& request) {
  if (!request.match_id().empty()) {
    const auto room = std::ranges::find(
        rooms_, request.match_id(), [](const HostedRoom& candidate) { return candidate.room().match_id(); });
    if (room != rooms_.end()) return &*room;
    return refuse(Goodbye::REASON_ROOM_CLOSED, "the match is no longer on the server");
  }
  HostedRoom* delayed = in_its_tail(now, request.room());
  if (delayed != nullptr && !check_can_follow(session.hello(), {}, delayed->room().launch()))
    delayed = nullptr;
  if (delayed != nullptr && request.role() == v1::Join::ROLE_WATCHER &&
      !is_official(context_.options, session.key()))
    return delayed;
  if (HostedRoom* room = request.room().empty() ? best_for(session, request) : find(request.room()))
    return room;
  if (delayed != nullptr) return delayed;
  // One who names no room, and finds only those of other versions, should learn why none will do.
  for (HostedRoom& room : rooms_) {
    if (request.room().empty() && !room.over() && plays_game_of(session.hello(), room.room().launch()))
      return &room;
  }
  const std::string known = names(now, session.hello());
  if (known.empty()) {
    return refuse(Goodbye::REASON_NO_SUCH_ROOM, "the server has no rooms{}; create one",
                  rooms_.empty() ? "" : " for this game");
  }
  return refuse(Goodbye::REASON_NO_SUCH_ROOM, "there is no room named '{}'; the server has: {}",
                printable(request.room(), protocol::max_name_bytes), known);
}

// The oldest of those where the key holds a seat, else of those with a seat for it, else of all. A password
// that the client lacks puts a room last.
HostedRoom* Rooms::best_for(const Session& session, const v1::Join& request) {
  const auto appeal = [&](const HostedRoom& room) {
    if (room.over() || !check_can_follow(session.hello(), {}, room.room().launch())) return 0;
    const bool watches = request.role() == v1::Join::ROLE_WATCHER;
    if (!watches && room.room().seat_of(session.key())) return 4;
    if (room.lobby().has_password() && request.password().empty()) return 1;
    return watches || room.room().seats_open_to(session.key()).empty() ? 2 : 3;
  };
  const auto room = std::ranges::max_element(rooms_, {}, appeal);
  return room == rooms_.end() || appeal(*room) == 0 ? nullptr : &*room;
}

HostedRoom* Rooms::in_its_tail(Instant now, std::string_view name) {
  const auto room = std::ranges::find_if(rooms_, [&](const HostedRoom& candidate) {
    return candidate.over() && !candidate.over_for_watchers(now) &&
           (name.empty() || same_name(candidate.name(), name));
  });
  return room == rooms_.end() ? nullptr : &*room;
}

std::string Rooms::names(Instant now, const v1::Hello& hello) const {
  std::string listed;
  std::size_t count = 0;
  for (const HostedRoom& room : rooms_) {
    if (room.over_for_watchers(now) || !plays_game_of(hello, room.room().launch())) continue;
    if (++count > max_names_in_a_refusal) return listed + " and more";
    listed.append(listed.empty() ? "" : ", ").append(room.name());
  }
  return listed;
}

void Rooms::upkeep(Instant now) {
  for (Standing& standing : standing_) keep_open(now, standing);
  rooms_.remove_if([now](const HostedRoom& room) {
    if (!room.can_be_destroyed(now)) return false;
    room.retire();
    return true;
  });
}

}  // namespace muster::server
