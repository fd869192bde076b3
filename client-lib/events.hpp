#pragma once

#include <string>
#include <variant>
#include <vector>

#include <muster.h>

#include "protocol/ids.hpp"
#include "protocol/v1/control.pb.h"

namespace muster::client {

struct Joined {
  v1::Joined joined;
  std::string server_key;
};

struct FrameAt {
  Tick tick = 0;
  v1::Frame frame;
};

struct Closed {
  muster_close_reason reason{};
  std::string text;
  int server_reason = 0;
};

using Event = std::variant<Joined, v1::Launch, v1::Snapshot, FrameAt, v1::OrderRefused, muster_desync,
                           muster_ended, Closed>;

// Keeps one event alive, and shows it as C.
class HeldEvent {
 public:
  const muster_event& hold(Event event);

 private:
  void show(const Joined& joined);
  void show(const v1::Launch& launch);
  void show(const v1::Snapshot& snapshot);
  void show(const FrameAt& frame);
  void show(const v1::OrderRefused& refused);
  void show(const muster_desync& desync);
  void show(const muster_ended& ended);
  void show(const Closed& closed);
  const char* safe_text(std::string_view text);

  Event event_;
  muster_event view_{};
  std::vector<muster_order> orders_;
  std::string message_;
  std::string text_;
};

}  // namespace muster::client
