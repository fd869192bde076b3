#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>

#include <muster.h>

#include "protocol/v1/page.pb.h"

namespace muster::cli {

// Carries the lobby's messages between the page of `join --ui` and a client, which numbers requests its own
// way. Each call returns what the page is to be sent, if anything.
class LocalLobby {
 public:
  std::optional<v1::ToPage> relay(const v1::LobbyRequest& request, muster_client* client);
  std::optional<v1::ToPage> note(const muster_answer& answer);
  std::optional<v1::ToPage> note(const muster_room_news& room);
  const v1::ToPage& note(const muster_chat& chat);

  // The latest lines, for a page that joins.
  const std::deque<v1::ToPage>& chat() const { return chat_; }
  const std::optional<v1::ToPage>& room() const { return room_; }
  bool rematch_open() const { return room_ && room_->room_state().rematch_open(); }
  void forget_room() { room_.reset(); }
  void forget_chat() { chat_.clear(); }
  // The next page must not get this one's answers.
  void forget_page() { numbers_on_page_.clear(); }

 private:
  static constexpr std::size_t max_chat_kept = 50;

  std::map<std::uint32_t, std::uint32_t> numbers_on_page_;
  std::optional<v1::ToPage> room_;
  std::deque<v1::ToPage> chat_;
};

}  // namespace muster::cli
