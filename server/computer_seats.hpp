#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "protocol/match_state.hpp"
#include "protocol/v1/control.pb.h"

namespace muster::server {

struct SealedFrame;

// A match's computer players, with those that stand in for absent people. It must not outlive the state.
class ComputerSeats {
 public:
  ComputerSeats(const protocol::MatchState& state, v1::MatchSettings settings, std::string_view stand_in,
                protocol::Thinkers* thinkers);

  // Afresh, on the state as it is now.
  Result<> seat_all();
  void note_presence(Seat seat, v1::Presence presence);

  // Those hear it who would if they were people.
  void hear(const v1::Chat& line);
  // Adds their orders, chat and logs to the frame that is being sealed.
  void think(SealedFrame& sealed, bool last);
  void note_stops(v1::Standing& standing) const;

  void prepare_saves();
  void catch_up();
  std::map<Seat, Bytes> saves() const;
  Result<> restore(Seat seat, BytesView saved);

 private:
  struct Computer {
    std::unique_ptr<protocol::ComputerPlayer> player;
    bool stands_in = false;
    bool stop_is_known = false;
  };

  Result<> seat_one(Seat seat, std::string_view player, bool stands_in);
  void add_orders(Seat seat, Computer& computer, v1::Frame& frame) const;
  void add_news(Seat seat, Computer& computer, SealedFrame& sealed) const;
  std::string name_of(Seat seat) const;

  const protocol::MatchState& state_;
  v1::MatchSettings settings_;
  std::string stand_in_;
  protocol::Thinkers* thinkers_;
  std::map<Seat, Computer> computers_;
};

}  // namespace muster::server
