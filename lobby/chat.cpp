#include "lobby/chat.hpp"

#include <algorithm>
#include <utility>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace muster::lobby {

bool ChatLine::is_for(const Chatter& listener) const {
  switch (chat.audience()) {
    case v1::Chat::AUDIENCE_TEAM: return listener.team == speaker.team;
    case v1::Chat::AUDIENCE_WATCHERS: return !listener.team || listener.seat == speaker.seat;
    case v1::Chat::AUDIENCE_ANNOUNCEMENT: return !speaker.team || listener.team == speaker.team;
    default: return true;
  }
}

Result<std::string> check_chat_text(std::string_view text) {
  text = trim(text);
  if (text.empty() || text.size() > protocol::max_chat_bytes)
    return fail("a line of chat must be 1 to {} bytes long", protocol::max_chat_bytes);
  if (printable(text) != text) return fail("a line of chat cannot hold control characters");
  return std::string(text);
}

v1::Chat announcement(std::string_view text) {
  v1::Chat chat;
  chat.set_audience(v1::Chat::AUDIENCE_ANNOUNCEMENT);
  // The mark of a cut must fit too.
  chat.set_text(text.size() <= protocol::max_chat_bytes ? printable(text)
                                                        : printable(text, protocol::max_chat_bytes - 4));
  return chat;
}

Result<ChatLine> ChatLog::add(std::string name, const v1::Say& say, Chatter speaker, Tick tick,
                              bool open_floor) {
  auto text = check_chat_text(say.text());
  if (!text) return pass_on(text);
  v1::Chat chat;
  chat.set_name(std::move(name));
  chat.set_text(std::move(*text));
  if (speaker.seat) chat.set_seat(raw(*speaker.seat));
  if (say.to_watchers() || (!speaker.team && !open_floor)) chat.set_audience(v1::Chat::AUDIENCE_WATCHERS);
  if (speaker.team && say.to_team()) chat.set_audience(v1::Chat::AUDIENCE_TEAM);
  return add(std::move(chat), speaker, tick);
}

const ChatLine& ChatLog::add(v1::Chat chat, Chatter speaker, Tick tick) {
  chat.set_number(++last_number_);
  if (lines_.size() == max_lines) lines_.pop_front();
  return lines_.emplace_back(ChatLine{std::move(chat), speaker, tick});
}

std::vector<ChatLine> ChatLog::release_to(Tick tick) {
  std::vector<ChatLine> released;
  const auto number_of = [](const ChatLine& line) { return line.chat.number(); };
  for (auto line = std::ranges::upper_bound(lines_, last_released_, {}, number_of);
       line != lines_.end() && line->tick <= tick; ++line) {
    last_released_ = line->chat.number();
    // What one of them said, the others have heard at once.
    if (!line->speaker.delayed) released.push_back(*line);
  }
  return released;
}

std::vector<v1::Chat> ChatLog::recent_for(const Chatter& listener) const {
  std::vector<v1::Chat> recent;
  for (auto line = lines_.rbegin(); line != lines_.rend() && recent.size() < max_lines_for_a_joiner; ++line) {
    const bool due = !listener.delayed || line->speaker.delayed || line->chat.number() <= last_released_;
    if (due && line->is_for(listener)) recent.push_back(line->chat);
  }
  std::ranges::reverse(recent);
  return recent;
}

}  // namespace muster::lobby
