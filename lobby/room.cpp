#include "lobby/room.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "lobby/proposal.hpp"
#include "protocol/game.hpp"
#include "protocol/text.hpp"

namespace muster::lobby {

std::string new_match_id() {
  return to_hex(protocol::random_bytes(16));
}

Room::Room(std::string name, v1::Launch launch, std::string match_id)
    : name_(std::move(name)),
      match_id_(std::move(match_id)),
      launch_(std::move(launch)),
      holders_(static_cast<std::size_t>(launch_.settings().seats_size())) {}

Verdict<std::optional<Seat>> Room::admit(const Person& person, const v1::Join& request) {
  if (const auto free = check_name_is_free(person); !free) return pass_on(free);
  if (request.role() == v1::Join::ROLE_WATCHER) return std::nullopt;

  if (const auto held = seat_of(person.key)) {
    const std::string& known_as = holders_[raw(*held)]->name;
    if (lower_case(known_as) == lower_case(person.name)) return held;
    return refuse(
        v1::Goodbye::REASON_NAME_TAKEN,
        "your key holds seat {} of room '{}' as '{}'; use that name to return to it, or give a second "
        "player a data directory of their own",
        raw(*held), name_, known_as);
  }
  auto seat = choose_open_seat(person, request);
  if (seat && *seat) give(**seat, person);
  return seat;
}

Result<> Room::sit(const Person& person, Seat seat) {
  const std::optional<Seat> held = seat_of(person.key);
  if (held == seat) return {};
  if (const auto free = check_name_is_free(person); !free) return fail("{}", free.error().text);
  if (std::ranges::count(seats_open_to(person.key), seat) == 0) {
    return reservations_.contains(seat) ? fail("seat {} is reserved", raw(seat))
                                        : fail("seat {} is not open", raw(seat));
  }
  if (held) vacate(*held);
  give(seat, person);
  return {};
}

std::size_t Room::unscripted_seats() const {
  const auto& seats = settings().seats();
  return static_cast<std::size_t>(std::ranges::find_if(seats, is_scripted) - seats.begin());
}

void Room::remove_seats(const std::vector<Seat>& seats) {
  for (const Seat gone : std::views::reverse(seats)) {
    holders_.erase(holders_.begin() + raw(gone));
    close_gap(reservations_, gone);
  }
}

void Room::replace_launch(v1::Launch launch) {
  launch_ = std::move(launch);
  for (v1::SeatSettings& seat : *launch_.mutable_settings()->mutable_seats()) {
    if (!is_scripted(seat)) seat.clear_name();
  }
  const auto before = std::exchange(holders_, {});
  holders_.resize(static_cast<std::size_t>(settings().seats_size()));
  std::erase_if(reservations_, [this](const auto& reservation) { return !is_human(reservation.first); });
  std::vector<Person> displaced;
  for (std::uint32_t seat = 0; seat < before.size(); ++seat) {
    if (before[seat] && !sit(*before[seat], Seat{seat})) displaced.push_back(*before[seat]);
  }
  for (const Person& person : displaced) {
    if (const std::vector<Seat> open = seats_open_to(person.key); !open.empty()) give(open.front(), person);
  }
}

Result<> Room::reserve(Seat seat, const std::optional<protocol::Fingerprint>& key) {
  if (!is_human(seat)) return fail("seat {} is not a human seat of this room", raw(seat));
  std::erase_if(reservations_, [&](const auto& other) { return other.first == seat || other.second == key; });
  if (!key) return {};
  reservations_.emplace(seat, *key);
  if (holders_[raw(seat)] && holders_[raw(seat)]->key != *key) vacate(seat);
  return {};
}

void Room::rename(const Person& person) {
  if (const auto seat = seat_of(person.key); seat && check_name_is_free(person)) give(*seat, person);
}

void Room::give(Seat seat, const Person& person) {
  holders_[raw(seat)] = person;
  settings_of(seat).set_name(person.name);
}

void Room::vacate(Seat seat) {
  holders_[raw(seat)].reset();
  settings_of(seat).clear_name();
}

void Room::restore(Seat seat, const protocol::Fingerprint& key) {
  holders_[raw(seat)] = {key, settings_of(seat).name()};
}

std::optional<Seat> Room::seat_of(const protocol::Fingerprint& key) const {
  const auto held =
      std::ranges::find_if(holders_, [&](const auto& holder) { return holder && holder->key == key; });
  if (held == holders_.end()) return std::nullopt;
  return Seat{static_cast<std::uint32_t>(held - holders_.begin())};
}

std::vector<Seat> Room::open_seats() const {
  std::vector<Seat> open;
  for (std::uint32_t seat = 0; seat < holders_.size(); ++seat) {
    if (is_human(Seat{seat}) && !holders_[seat]) open.push_back(Seat{seat});
  }
  return open;
}

// Their own reservation first.
std::vector<Seat> Room::seats_open_to(const protocol::Fingerprint& key) const {
  std::vector<Seat> open;
  for (const Seat seat : open_seats()) {
    const auto reservation = reservations_.find(seat);
    if (reservation == reservations_.end()) {
      open.push_back(seat);
    } else if (reservation->second == key) {
      open.insert(open.begin(), seat);
    }
  }
  return open;
}

bool Room::is_human(Seat seat) const {
  return raw(seat) < holders_.size() &&
         settings().seats(static_cast<int>(raw(seat))).player() == protocol::human_player;
}

Verdict<> Room::check_name_is_free(const Person& person) const {
  for (const auto& holder : holders_) {
    if (holder && holder->key != person.key && lower_case(holder->name) == lower_case(person.name)) {
      return refuse(v1::Goodbye::REASON_NAME_TAKEN,
                    "another key plays as '{}' in room '{}'; choose another name", holder->name, name_);
    }
  }
  return {};
}

Verdict<std::optional<Seat>> Room::choose_open_seat(const Person& person, const v1::Join& request) const {
  const std::vector<Seat> open = seats_open_to(person.key);
  if (request.has_seat()) {
    if (std::ranges::count(open, Seat{request.seat()}) == 1) return Seat{request.seat()};
    return refuse(v1::Goodbye::REASON_NO_SEAT, "seat {} of room '{}' is not open", request.seat(), name_);
  }
  if (!open.empty()) return open.front();
  if (request.role() == v1::Join::ROLE_ANY) return std::nullopt;
  return refuse(v1::Goodbye::REASON_NO_SEAT, "room '{}' has no open seat; watch it, or create another",
                name_);
}

v1::SeatSettings& Room::settings_of(Seat seat) {
  return *launch_.mutable_settings()->mutable_seats(static_cast<int>(raw(seat)));
}

}  // namespace muster::lobby
