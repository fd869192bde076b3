#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "lobby/person.hpp"
#include "lobby/verdict.hpp"
#include "protocol/bulk.hpp"
#include "protocol/token_bucket.hpp"
#include "server/feed.hpp"

namespace muster::server {

// The server's end of one connection, be it a native client's or a page's: who is there, and how long silence
// is borne. A room knows no more of it than this.
class Session {
 public:
  // From connecting, or asking for the list of rooms, to having joined a room.
  static constexpr Duration max_greeting_time = std::chrono::seconds(20);
  static constexpr Duration max_silence = std::chrono::seconds(90);
  static constexpr protocol::Rate request_rate{.per_second = 5, .burst = 40};

  Session(Instant now, LinkId link, std::string address)
      : link_(link),
        address_(std::move(address)),
        greeting_deadline_(now + max_greeting_time),
        last_heard_(now) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  // Input. A client that breaks the protocol is closed with the reason.
  virtual bool has_orders() = 0;
  virtual std::optional<v1::Order> next_order() = 0;
  // The rate is that of the first call.
  bool may_chat(Instant now, protocol::Rate rate) { return (chat_ ? *chat_ : chat_.emplace(rate)).take(now); }
  bool may_ask(Instant now) { return requests_.take(now); }

  // Output.
  virtual void send(const v1::ServerMessage& message) = 0;
  virtual void send_bulk(protocol::PackedBulk bulk) = 0;
  // For a new frame or update. A silent client is sent no more than upkeep() sends.
  virtual void send_frames(Instant now) = 0;
  virtual void send_seat_links(Instant now, std::span<const v1::SeatLink> links) = 0;
  virtual void request_state(std::size_t /*max_bytes*/) {}
  // Allows one more transfer from the client, which is asked for in some other way.
  virtual void expect_state(std::size_t /*max_bytes*/) {}
  void set_last_logged_order(OrderSequence sequence) { last_logged_order_ = sequence; }
  // Repeats, keep-alives and time-outs. Call it several times a second.
  void upkeep(Instant now);

  // Says goodbye, if the link can carry that yet.
  void close(lobby::Refusal why);
  void close_for(v1::Goodbye::Reason reason, std::string text) { close({reason, std::move(text)}); }
  // For a client that is gone already.
  void close_quietly(std::string why);
  void note_leave(const v1::Leave& leave);
  // It has said that it will not be back.
  bool has_left() const { return has_left_; }
  const std::optional<lobby::Refusal>& closed() const { return closed_; }

  bool heard_lately(Instant now) const { return !closed_ && now - last_heard_ < std::chrono::seconds(1); }
  Instant last_heard() const { return last_heard_; }
  virtual Duration round_trip() const = 0;
  bool ready_for_snapshot(Instant now) const {
    return content_requested_ && feed_.wants_snapshot(now) && transfers_idle() && heard_lately(now);
  }
  // The last order that the client says it has submitted.
  OrderSequence last_order() const { return last_order_; }
  Feed& feed() { return feed_; }
  const Feed& feed() const { return feed_; }

  LinkId link() const { return link_; }
  const std::string& address() const { return address_; }
  // These are known after the hello.
  virtual const protocol::Fingerprint& key() const = 0;
  const std::optional<lobby::Person>& person() const { return person_; }
  const v1::Hello& hello() const { return hello_; }
  void introduce(std::string name, v1::Hello hello);
  // Whether both are connections of one running client.
  bool same_instance(const Session& other) const;
  void prolong_greeting(Instant now) {
    greeting_deadline_ = std::max(greeting_deadline_, now + max_greeting_time);
  }
  void end_greeting() { greeting_deadline_ = never; }
  // False if it has asked before.
  bool note_content_request() { return !std::exchange(content_requested_, true); }

 protected:
  void note_heard(Instant now) { last_heard_ = now; }
  void note_last_order(OrderSequence sequence) { last_order_ = std::max(last_order_, sequence); }
  OrderSequence last_logged_order() const { return last_logged_order_; }

 private:
  virtual bool transfers_idle() const = 0;
  virtual void keep_alive(Instant now) = 0;
  virtual void hang_up() = 0;

  LinkId link_;
  std::string address_;
  std::optional<lobby::Person> person_;
  v1::Hello hello_;
  bool has_left_ = false;
  std::optional<lobby::Refusal> closed_;

  bool content_requested_ = false;
  Feed feed_;
  OrderSequence last_order_ = 0;
  OrderSequence last_logged_order_ = 0;
  std::optional<protocol::TokenBucket> chat_;
  protocol::TokenBucket requests_{request_rate};

  Instant greeting_deadline_;
  Instant last_heard_;
};

}  // namespace muster::server
