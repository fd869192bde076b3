#pragma once

#include <limits>
#include <list>
#include <map>
#include <memory>
#include <string_view>

#include "protocol/tls.hpp"
#include "protocol/transport.hpp"
#include "server/context.hpp"
#include "server/hosted_room.hpp"
#include "server/native_session.hpp"
#include "server/page_session.hpp"

namespace muster::server {

// The whole server as a state machine: it greets clients and leads them to rooms. It owns no socket, thread
// or clock, so tests run it in memory. Destroy it only when no worker has a job of its.
class Server final : public protocol::Endpoint {
 public:
  static constexpr Duration upkeep_interval = std::chrono::milliseconds(50);

  Server(Context context, protocol::Transport& transport, const protocol::Identity& identity);

  // For the operator. It reads the content on this thread, unlike a client's request for a room.
  lobby::Verdict<HostedRoom*> open_room(Instant now, const RoomPlan& plan);
  // Of the plan, the settings and the tick limit are not read: the match has its own.
  Result<> resume_room(Instant now, const RoomPlan& plan, Unfinished match);
  // Suspends every match if the archive can resume it, else ends it with a last frame, and says goodbye.
  void stop(Instant now);
  bool stopping() const { return stopping_; }
  bool stopped() const {
    return stopping_ && rooms_.empty() && clients_.empty() && rooms_in_preparation_ == 0;
  }

  std::vector<web::RoomListing> list_rooms(Instant now) const;
  const Statistics& statistics() const { return context_.statistics; }
  std::size_t room_count() const { return rooms_.size(); }
  std::size_t client_count() const { return clients_.size(); }

  void on_connected(Instant now, LinkId link, std::string_view address) override;
  void on_packet(Instant now, LinkId link, protocol::Channel channel, BytesView packet) override;
  void on_lost(Instant now, LinkId link) override;
  // A browser's link, which is lost as any other is.
  LinkId on_page_connected(Instant now, std::shared_ptr<web::Socket> socket);
  void on_page_message(Instant now, LinkId link, BytesView message);
  void advance(Instant now) override;
  Instant next_deadline() const override;

 private:
  struct Client {
    std::unique_ptr<Session> session;
    HostedRoom* room = nullptr;
    bool asked_to_join = false;
  };
  using Clients = std::map<LinkId, Client>;

  void receive_datagram(Instant now, Client& client, NativeSession& session, BytesView packet);
  static void take_transfer(Client& client, NativeSession& session, const v1::ClientMessage& message);
  lobby::Verdict<> handle(Instant now, Client& client, const v1::ClientMessage& message);
  lobby::Verdict<> greet(Session& session, const v1::Hello& hello);
  lobby::Verdict<> join(Instant now, Client& client, const v1::Join& request);
  lobby::Verdict<> create_room(const Session& creator, const v1::Join& request);
  lobby::Verdict<> finish_creating(Instant now, Client& creator, const v1::Join& request,
                                   Result<v1::Launch> launch);
  static lobby::Verdict<> admit(Instant now, Client& client, HostedRoom& room, const v1::Join& request);
  lobby::Verdict<> check_can_open(const RoomPlan& plan);
  lobby::Verdict<HostedRoom*> add_room(Instant now, const RoomPlan& plan, Result<v1::Launch> launch);
  HostedRoom* room_created_before(const Session& creator, const v1::Join& request);
  lobby::Verdict<HostedRoom*> room_for(Instant now, const Session& session, const v1::Join& request);
  HostedRoom* find_room(std::string_view name);
  HostedRoom* best_room(const Session& session, const v1::Join& request);
  HostedRoom* room_in_its_tail(Instant now, std::string_view name);
  std::string room_names(Instant now) const;
  Clients::iterator forget_if_closed(Instant now, Clients::iterator entry);
  void upkeep(Instant now);

  Context context_;
  protocol::Transport& transport_;
  protocol::TlsContext tls_;
  std::list<HostedRoom> rooms_;
  std::size_t rooms_in_preparation_ = 0;
  Clients clients_;
  // Pages count down from the top, where no transport's links get to.
  std::uint64_t last_page_link_ = std::numeric_limits<std::uint64_t>::max();
  Instant next_upkeep_{};
  bool stopping_ = false;
};

}  // namespace muster::server
