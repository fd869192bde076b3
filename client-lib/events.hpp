#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <muster.h>

#include "client-lib/shelf.hpp"
#include "protocol/bytes.hpp"
#include "protocol/ids.hpp"
#include "protocol/v1/control.pb.h"

namespace muster::client {

struct Joined {
  v1::Joined joined;
  std::string server_key;
};

struct LaunchFor {
  v1::Launch launch;
  std::optional<Seat> seat{};
  bool again = false;
};

struct SnapshotFor {
  muster_snapshot_cause cause{};
  v1::Snapshot snapshot;
};

struct FrameAt {
  Tick tick = 0;
  OrderSequence last_order = 0;
  v1::Frame frame;
  std::vector<Bytes> inputs;
  bool checksum_wanted = true;
};

struct UpdateAt {
  OrderSequence last_order = 0;
  v1::Update update;
};

struct EndingAt {
  Tick tick = 0;
  v1::Ending ending;
  bool replay_cut = false;
};

struct LinkNews {
  bool up = false;
  std::string text;
};

struct Lag {
  std::vector<muster_seat_link> seats;
};

struct NextMatch {};

struct Closed {
  muster_close_reason reason{};
  std::string text;
  int server_reason = 0;
};

using Event = std::variant<Joined, LaunchFor, SnapshotFor, FrameAt, UpdateAt, v1::OrderRefused, muster_desync,
                           EndingAt, LinkNews, Lag, v1::Chat, v1::RoomState, v1::LobbyAnswer, NextMatch,
                           v1::StateRequest, muster_disagreement, Closed>;

// Keeps one event alive, and shows it as C.
class HeldEvent {
 public:
  const muster_event& hold(Event event);
  // Outlives its event, until there is another.
  const muster_room* room() const { return room_; }

 private:
  void show(const Joined& joined);
  void show(const LaunchFor& given);
  void show(const SnapshotFor& given);
  void show(const FrameAt& frame);
  void show(const UpdateAt& given);
  void show(const LinkNews& news);
  void show(const Lag& lag);
  void show(const v1::Chat& chat);
  void show(const v1::OrderRefused& refused);
  void show(const muster_desync& desync);
  void show(const muster_disagreement& disagreement);
  void show(const v1::StateRequest& request);
  void show(const EndingAt& ended);
  void show(const v1::RoomState& room);
  void show(const v1::LobbyAnswer& answer);
  void show(const NextMatch& next);
  void show(const Closed& closed);
  const char* safe_text(std::string_view text) { return shelf_.safe_text(text); }
  void keep(const auto& presence_changes);

  Event event_;
  muster_event view_{};
  std::vector<muster_order> orders_;
  std::vector<muster_bytes> inputs_;
  std::string message_;
  std::vector<muster_presence_change> presence_changes_;
  Shelf shelf_;
  Shelf room_shelf_;
  const muster_room* room_ = nullptr;
};

}  // namespace muster::client
