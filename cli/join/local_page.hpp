#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>

#include "cli/join/local_lobby.hpp"
#include "client-lib/peer.hpp"
#include "protocol/limits.hpp"
#include "protocol/v1/page.pb.h"
#include "server/web/room_listing.hpp"
#include "server/web/site.hpp"

namespace muster::cli {

// To the page of `join --ui`, a peer looks like a server with one room. A lockstep peer records its own
// simulation for it; one on the record feed passes that on. One page at a time: a newer replaces the older.
class LocalPage {
 public:
  static constexpr Duration ping_interval = std::chrono::milliseconds(500);
  // Past it, the page is sent nothing until it has caught up, and then a keyframe.
  static constexpr std::size_t max_backlog = protocol::mib;

  void attach(client::Peer& peer) { peer_ = &peer; }
  // For the peer's on_event and after_event.
  void before(const muster_event& event);
  void after(const muster_event& event);
  // Call it often.
  void advance(Instant now);

  std::unique_ptr<web::SocketHandler> connect(std::shared_ptr<web::Socket> socket);
  std::vector<web::RoomListing> listing() const;

 private:
  class Handler;
  enum class Stage { greeting, wants_joined, wants_launch, wants_snapshot, following };
  // The page numbers its orders apart from the peer, which may have others.
  struct Given {
    OrderSequence on_page;
    OrderSequence on_wire;
  };

  void receive(const v1::FromPage& message);
  void take_join(const v1::Join& join);
  void forget_match();
  void take_order(const v1::Order& order);
  void catch_up();
  void refuse(OrderSequence on_page, const std::string& why);
  void notify(const std::string& text);
  void say_goodbye(v1::Goodbye::Reason reason, const std::string& text);
  void send(const std::optional<v1::ToPage>& message);
  void send(const v1::ToPage& message);

  // local_page_feed.cpp
  void after_frame(const muster_event& event);
  void note_tick(OrderSequence last_order, std::span<const muster_presence_change> changes);
  void send_snapshot();
  void make_update(Bytes records, Checksum checksum, bool last);
  void send_update();
  void send_ending(const muster_ended& ended);
  std::optional<std::uint32_t> view_team() const;
  void write_last_orders(google::protobuf::RepeatedField<std::uint32_t>& last_orders) const;

  client::Peer* peer_ = nullptr;
  LocalLobby lobby_;
  bool moving_on_ = false;  // To a rematch, whose Joined the page waits for.
  std::optional<v1::Joined> joined_;
  std::shared_ptr<const v1::Launch> launch_;
  std::vector<int> presence_;
  std::optional<v1::Ending> ending_;
  std::deque<Given> given_;
  OrderSequence last_given_ = 0;
  OrderSequence last_applied_ = 0;

  std::shared_ptr<web::Socket> socket_;
  Stage stage_ = Stage::greeting;
  v1::Join request_;
  std::uint32_t feed_ = 0;
  std::unique_ptr<protocol::ViewRecorder> recorder_;
  v1::Update update_;  // Gathers what the next one tells beside its records.
  v1::Ping ping_;
  Instant next_ping_{};
};

}  // namespace muster::cli
