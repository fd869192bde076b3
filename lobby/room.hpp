#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lobby/person.hpp"
#include "protocol/ids.hpp"
#include "protocol/v1/control.pb.h"

namespace muster::lobby {

struct Refusal {
  v1::Goodbye::Reason reason;
  std::string text;
};

template <class T = void>
using Verdict = tl::expected<T, Refusal>;

template <class... Args>
tl::unexpected<Refusal> refuse(v1::Goodbye::Reason reason, fmt::format_string<Args...> format,
                               Args&&... args) {
  return tl::unexpected(Refusal{reason, fmt::format(format, std::forward<Args>(args)...)});
}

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

  // The seat given, or none for a watcher. A key that holds a seat gets that one back.
  Verdict<std::optional<Seat>> admit(const Person& person, const v1::Join& request);
  void vacate(Seat seat);
  // For a match that is resumed, whose launch has the names already.
  void restore(Seat seat, const protocol::Fingerprint& key);

  const std::vector<std::optional<Person>>& holders() const { return holders_; }
  std::optional<Seat> seat_of(const protocol::Fingerprint& key) const;
  std::vector<Seat> open_seats() const;

 private:
  Verdict<> check_name_is_free(const Person& person) const;
  Verdict<std::optional<Seat>> choose_open_seat(const v1::Join& request) const;
  v1::SeatSettings& settings_of(Seat seat);

  std::string name_;
  std::string match_id_;
  v1::Launch launch_;
  std::vector<std::optional<Person>> holders_;
};

}  // namespace muster::lobby
