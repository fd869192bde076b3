#include "cli/join/local_lobby.hpp"

#include <muster_lobby.h>

#include "protocol/wire.hpp"

namespace muster::cli {

std::optional<v1::ToPage> LocalLobby::relay(const v1::LobbyRequest& request, muster_client* client) {
  const Bytes encoded = request.SerializeAsString();
  std::uint32_t on_wire = 0;
  if (muster_client_request(client, encoded.data(), encoded.size(), &on_wire) == MUSTER_OK) {
    numbers_on_page_[on_wire] = request.number();
    return std::nullopt;
  }
  v1::ToPage message;
  message.mutable_lobby_answer()->set_number(request.number());
  message.mutable_lobby_answer()->set_refusal(muster_client_error(client));
  return message;
}

std::optional<v1::ToPage> LocalLobby::note(const muster_answer& answer) {
  const auto asked = numbers_on_page_.extract(answer.request);
  v1::ToPage message;
  if (asked.empty() ||
      !protocol::parse_into(*message.mutable_lobby_answer(), view_of(answer.message, answer.message_size)))
    return std::nullopt;
  message.mutable_lobby_answer()->set_number(asked.mapped());
  return message;
}

std::optional<v1::ToPage> LocalLobby::note(const muster_room_news& room) {
  if (!protocol::parse_into(*room_.emplace().mutable_room_state(), view_of(room.message, room.message_size)))
    room_.reset();
  return room_;
}

const v1::ToPage& LocalLobby::note(const muster_chat& chat) {
  const std::uint32_t number = chat_.empty() ? 1 : chat_.back().chat().number() + 1;
  if (chat_.size() == max_chat_kept) chat_.pop_front();
  v1::Chat& line = *chat_.emplace_back().mutable_chat();
  line.set_number(number);
  line.set_name(chat.name);
  line.set_text(chat.text);
  line.set_audience(static_cast<v1::Chat::Audience>(chat.audience));
  if (chat.seat != MUSTER_NONE) line.set_seat(static_cast<std::uint32_t>(chat.seat));
  return chat_.back();
}

}  // namespace muster::cli
