#include "lobby/chat.hpp"

#include <algorithm>
#include <utility>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace muster::lobby {

bool ChatLine::is_for(const Chatter& listener) const {
  if (chat.audience() == v1::Chat::AUDIENCE_TEAM) return listener.team == speaker.team;
  return chat.audience() == v1::Chat::AUDIENCE_ALL || !listener.team;
}

Result<ChatLine> ChatLog::add(v1::Chat chat, const v1::Say& say, Chatter speaker, Tick tick,
                              bool match_over) {
  const std::string_view text = trim(say.text());
  if (text.empty() || text.size() > protocol::max_chat_bytes)
    return fail("a line of chat must be 1 to {} bytes long", protocol::max_chat_bytes);
  if (printable(text) != text) return fail("a line of chat cannot hold control characters");
  chat.set_text(std::string(text));
  chat.set_number(++last_number_);
  if (speaker.team && say.to_team()) chat.set_audience(v1::Chat::AUDIENCE_TEAM);
  if (!speaker.team && !match_over) chat.set_audience(v1::Chat::AUDIENCE_WATCHERS);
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
