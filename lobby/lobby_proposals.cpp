// The part of Lobby that changes the match: it proposes settings, and adopts the launch that they give.
#include <algorithm>
#include <utility>

#include "lobby/lobby.hpp"
#include "lobby/terms.hpp"
#include "protocol/game.hpp"

namespace muster::lobby {
namespace {

// Another colour or loadout is nothing that anybody must agree to again.
Bytes substance_of(v1::MatchSettings settings) {
  for (v1::SeatSettings& seat : *settings.mutable_seats()) {
    seat.clear_colour();
    seat.clear_name();
    seat.clear_data();
  }
  return settings.SerializeAsString();
}

bool take_the_same_data(const v1::MatchSettings& one, const v1::MatchSettings& other) {
  return one.game() == other.game() && one.mission() == other.mission() && one.career() == other.career();
}

}  // namespace

Proposal Lobby::as_it_is() const {
  Proposal proposal{room_.settings(), cast_, bearers_};
  remove_scripted_seats(proposal.settings);
  if (!proposal.settings.career().empty()) clear_dictates(proposal.settings);
  return proposal;
}

Result<Proposal> Lobby::propose_match(MemberId sender, v1::MatchSettings wish,
                                      std::shared_ptr<const Career> career) const {
  if (const auto allowed = check_may_configure(sender); !allowed) return pass_on(allowed);
  if (career && standing_) return fail("one of the server's own rooms cannot have a career");
  if (wish.seed() == 0 || career) wish.set_seed(room_.settings().seed());
  if (career) {
    // The rest is the room's as it was, sent back with one field changed.
    if (career->id() != room_.settings().career()) clear_dictates(wish);
    return recast(std::move(career), std::move(wish));
  }
  remove_scripted_seats(wish);
  Proposal proposal{std::move(wish)};
  for (v1::SeatSettings& seat : *proposal.settings.mutable_seats()) {
    const auto holds_it = [&](const auto& borne) { return room_.data_of(borne.first) == seat.data(); };
    if (std::ranges::any_of(bearers_, holds_it)) seat.clear_data();
  }
  if (!take_the_same_data(proposal.settings, room_.settings())) return proposal;
  for (const auto& [seat, bearer] : bearers_) {
    const bool stays = std::cmp_less(raw(seat), proposal.settings.seats_size()) &&
                       proposal.seat(seat).player() == protocol::human_player;
    if (!stays) continue;
    proposal.seat(seat).set_data(room_.data_of(seat));
    proposal.bearers.emplace(seat, bearer);
  }
  return proposal;
}

Proposal Lobby::recast(std::shared_ptr<const Career> career, v1::MatchSettings wish) const {
  Proposal proposal = Proposal::of_career(std::move(career), std::move(wish));
  for (const auto& [seat, key] : proposal.cast.reservations()) {
    const std::optional<Seat> held = room_.seat_of(key);
    if (!held) continue;
    const v1::SeatSettings& before = room_.settings().seats(static_cast<int>(raw(*held)));
    if (before.has_colour()) proposal.seat(seat).set_colour(before.colour());
  }
  return proposal;
}

Result<Proposal> Lobby::propose_choice(MemberId sender, const v1::SeatChoice& choice) const {
  const std::optional<Seat> own = seat_of(sender);
  if (!choice.has_seat() && !own) return fail("you have no seat");
  const Seat seat = choice.has_seat() ? Seat{choice.seat()} : own.value_or(Seat{});
  const auto allowed = (seat == own ? check_before_launch() : check_may_configure(sender)).and_then([&] {
    return check_choice(sender, seat, choice);
  });
  if (!allowed) return pass_on(allowed);
  Proposal proposal = as_it_is();
  if (choice.has_data() && seat == own) proposal.bearers[seat] = sender;
  if (choice.has_data() && seat != own) proposal.bearers.erase(seat);
  return apply_choice(choice, raw(seat), proposal.settings).map([&] { return std::move(proposal); });
}

Result<> Lobby::check_choice(MemberId sender, Seat seat, const v1::SeatChoice& choice) const {
  if (raw(seat) >= room_.holders().size()) return fail("the room has no seat {}", raw(seat));
  if (raw(seat) >= room_.unscripted_seats())
    return fail("seat {} is one of the mission's own sides", raw(seat));
  if (restart_) return fail("a restarted match keeps the teams, colours and starts of its replay");
  if (choice.has_data() && seat != seat_of(sender) && room_.holders()[raw(seat)])
    return fail("only its player can change the data of seat {}", raw(seat));
  if (!choice.has_team() && !choice.has_start()) return {};
  if (!room_.settings().mission().empty()) return fail("a mission sets its players' team and starts");
  if (standing_ && !is_referee(sender))
    return fail("the teams and starts of the server's own rooms are fixed; take another seat");
  return {};
}

std::optional<Proposal> Lobby::overdue(Instant now, const std::shared_ptr<const Career>& career) const {
  if (!before_launch() || restart_) return std::nullopt;
  const bool due = start_is_due(now);
  // Seats that were dropped for a launch that did not happen come back.
  if (career && (career != cast_.career || (!due && career->players().size() != cast_.places.size())))
    return recast(career, as_it_is().settings);
  if (auto moved = move_seat_data()) return moved;
  if (!due || room_.open_seats().empty()) return std::nullopt;
  Proposal proposal = as_it_is();
  proposal.drop(room_.open_seats());
  return proposal;
}

// One player's at a time, so that the game's refusal has one cause.
std::optional<Proposal> Lobby::move_seat_data() const {
  for (const auto& [seat, bearer] : bearers_) {
    if (roster_.find(bearer) != nullptr && seat_of(bearer) == seat && !member(bearer).seat_data.empty())
      continue;
    Proposal proposal = as_it_is();
    proposal.seat(seat).clear_data();
    proposal.bearers.erase(seat);
    return proposal;
  }
  for (const MemberId id : players()) {
    const Seat seat = seat_of(id).value();
    if (member(id).seat_data.empty() || bearers_.contains(seat)) continue;
    Proposal proposal = as_it_is();
    proposal.seat(seat).set_data(member(id).seat_data);
    proposal.bearers.emplace(seat, id);
    proposal.bringer = id;
    return proposal;
  }
  return std::nullopt;
}

void Lobby::adopt(Proposal proposal, v1::Launch launch) {
  const bool news = proposal.restart || restart_ || proposal.cast.career != cast_.career ||
                    substance_of(launch.settings()) != substance_of(room_.settings());
  if (news && proposal.dropped.empty()) unready_all();
  if (!take_the_same_data(launch.settings(), room_.settings())) {
    for (auto& [id, member] : roster_.all()) member.seat_data.clear();
  }
  const std::vector<MemberId> before = players();
  room_.remove_seats(proposal.dropped);
  if (cast_.career || proposal.cast.career) room_.set_reservations(proposal.cast.reservations());
  room_.replace_launch(std::move(launch));
  for (const MemberId id : before) {
    if (!seat_of(id)) vacate(id);
  }
  if (!proposal.dropped.empty() && !room_.open_seats().empty()) unready_all();
  cast_ = std::move(proposal.cast);
  restart_ = std::move(proposal.restart);
  bearers_ = std::move(proposal.bearers);
  std::erase_if(bearers_, [this](const auto& borne) { return raw(borne.first) >= room_.unscripted_seats(); });
  for (const auto& [seat, bearer] : bearers_) {
    // The game may have tidied it.
    if (Member* const member = roster_.find(bearer)) member->seat_data = room_.data_of(seat);
  }
  ++revision_;
}

bool Lobby::do_without(const Proposal& proposal, const Error& cause) {
  if (!proposal.dropped.empty()) {
    unready_all();
    ++revision_;
    venue_.announce("The match cannot start with open seats: " + cause.message, {});
    return true;
  }
  if (Member* const bringer = roster_.find(proposal.bringer)) {
    bringer->seat_data.clear();
    venue_.expel(bringer->person.key,
                 {v1::Goodbye::REASON_BAD_REQUEST, "refused for your seat's data: " + cause.message});
    vacate(bringer->id);
  }
  return proposal.bringer != MemberId::nobody;
}

v1::MatchSettings Lobby::settings_for_rematch() const {
  Proposal next = as_it_is();
  next.settings.clear_seed();
  for (const auto& [seat, bearer] : bearers_) next.seat(seat).clear_data();
  return std::move(next.settings);
}

}  // namespace muster::lobby
