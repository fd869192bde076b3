#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lobby/person.hpp"
#include "lobby/verdict.hpp"
#include "protocol/ids.hpp"

namespace muster::lobby {

// 32 hexadecimal digits that no other match has.
std::string new_match_id();

// A match's settings, and who holds its human seats.
class Room {
 public:
  // The launch is one that Game::prepare() made.
  Room(std::string name, v1::Launch launch, std::string match_id = new_match_id());

  const std::string& name() const { return name_; }
  const std::string& match_id() const { return match_id_; }
  // With the names of those seated.
  const v1::Launch& launch() const { return launch_; }
  const v1::MatchSettings& settings() const { return launch_.settings(); }
  std::uint32_t team_of(Seat seat) const { return settings().seats(static_cast<int>(raw(seat))).team(); }
  const Bytes& data_of(Seat seat) const { return settings().seats(static_cast<int>(raw(seat))).data(); }
  // They come first, and a mission's own sides after them.
  std::size_t unscripted_seats() const;
  // Just before a launch without them replaces this one. They are in rising order.
  void remove_seats(const std::vector<Seat>& seats);
  // People keep their seats by number. One whose seat is gone moves to an open one, if there is any.
  void replace_launch(v1::Launch launch);

  // The seat given, or none for a watcher. A key that holds a seat gets that one back.
  Verdict<std::optional<Seat>> admit(const Person& person, const v1::Join& request);
  // Gives up any other seat that they hold.
  Result<> sit(const Person& person, Seat seat);
  // For a key that holds a seat. It does nothing if another holder has the name.
  void rename(const Person& person);
  void vacate(Seat seat);
  // For a match that is resumed, whose launch has the names already.
  void restore(Seat seat, const protocol::Fingerprint& key);
  // With no key, the seat is anybody's again. Another who holds it loses it.
  Result<> reserve(Seat seat, const std::optional<protocol::Fingerprint>& key);
  // For a room in which nobody sits yet, or just before its launch is replaced.
  void set_reservations(std::map<Seat, protocol::Fingerprint> all) { reservations_ = std::move(all); }

  const std::vector<std::optional<Person>>& holders() const { return holders_; }
  const std::map<Seat, protocol::Fingerprint>& reservations() const { return reservations_; }
  std::optional<Seat> seat_of(const protocol::Fingerprint& key) const;
  // Reserved ones too.
  std::vector<Seat> open_seats() const;
  std::vector<Seat> seats_open_to(const protocol::Fingerprint& key) const;

 private:
  bool is_human(Seat seat) const;
  Verdict<> check_name_is_free(const Person& person) const;
  Verdict<std::optional<Seat>> choose_open_seat(const Person& person, const v1::Join& request) const;
  void give(Seat seat, const Person& person);
  v1::SeatSettings& settings_of(Seat seat);

  std::string name_;
  std::string match_id_;
  v1::Launch launch_;
  std::vector<std::optional<Person>> holders_;
  std::map<Seat, protocol::Fingerprint> reservations_;
};

}  // namespace muster::lobby
