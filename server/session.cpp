#include "server/session.hpp"

#include "protocol/text.hpp"

namespace muster::server {

void Session::introduce(std::string name, v1::Hello hello) {
  person_ = {key(), std::move(name)};
  hello_ = std::move(hello);
  hello_.clear_password();
}

bool Session::same_instance(const Session& other) const {
  return hello_.instance() != 0 && hello_.instance() == other.hello_.instance() && key() == other.key();
}

void Session::upkeep(Instant now) {
  if (closed_) return;
  if (now >= greeting_deadline_) {
    close_for(v1::Goodbye::REASON_TIMED_OUT,
              fmt::format("no room was joined within {} s", in_seconds(max_greeting_time)));
  } else if (now - last_heard_ >= max_silence) {
    close_for(v1::Goodbye::REASON_TIMED_OUT,
              fmt::format("the client was silent for {} s", in_seconds(max_silence)));
  } else {
    keep_alive(now);
  }
}

void Session::close(lobby::Refusal why) {
  if (closed_) return;
  v1::ServerMessage message;
  message.mutable_goodbye()->set_reason(why.reason);
  message.mutable_goodbye()->set_text(printable(why.text));
  send(message);
  closed_ = std::move(why);
  hang_up();
}

void Session::close_quietly(std::string why) {
  if (closed_) return;
  closed_ = {v1::Goodbye::REASON_UNSPECIFIED, std::move(why)};
  hang_up();
}

void Session::note_leave(const v1::Leave& leave) {
  has_left_ = true;
  close_quietly(leave.different_content() ? "its content differs from the server's" : "left");
}

}  // namespace muster::server
