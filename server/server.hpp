#pragma once

#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <string_view>

#include "protocol/tls.hpp"
#include "protocol/transport.hpp"
#include "server/context.hpp"
#include "server/native_session.hpp"
#include "server/page_session.hpp"
#include "server/rooms.hpp"

namespace muster::server {

// A client that has said who it is.
struct Visitor {
  lobby::Person person;
  std::string address;
  std::string room;  // Empty if it is in none.
  std::optional<Seat> seat;
  Duration round_trip{};
};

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
    return stopping_ && rooms_.idle() && careers_.idle() && clients_.empty() && catalog_readings_ == 0;
  }

  // For the operator. The archive, the registry and the speed stay as they were.
  void reconfigure(Instant now, const ServerOptions& options);
  // Each is opened whenever no room has its name. One that is no longer named ends with its match.
  void set_standing_rooms(Instant now, std::vector<RoomPlan> plans);
  // After the game's content has changed.
  void refresh_catalog();
  // To every room if none is named. Returns the number of rooms.
  Result<std::size_t> announce(std::string_view text, std::string_view room = {});
  // `who` is a name or a key's fingerprint. Returns those who were put out.
  Result<std::vector<Visitor>> kick(Instant now, std::string_view who, std::string_view reason);
  // After a ban has been added. Returns how many were put out.
  std::size_t enforce_bans(Instant now);
  // Its match gets a last frame.
  Result<> close_room(Instant now, std::string_view name, std::string_view reason);
  // No room is opened and no match launched, and those that run play on.
  void set_draining(Instant now, bool draining);
  bool draining() const { return draining_; }
  bool drained() const { return draining_ && rooms_.idle(); }
  // About once a second, with all the bytes sent so far over UDP and TCP.
  void note_traffic(Instant now, std::uint64_t bytes_sent);
  CareerDesk& careers() { return careers_; }
  const CareerDesk& careers() const { return careers_; }

  v1::ServerInfo info(Instant now) const;
  std::vector<v1::RoomSummary> summaries(Instant now) const;
  std::vector<Visitor> visitors() const;
  std::vector<web::RoomListing> list_rooms(Instant now) const;
  const Statistics& statistics() const { return context_.statistics; }
  std::size_t room_count() const { return rooms_.all().size(); }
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
  Clients::iterator forget_if_closed(Instant now, Clients::iterator entry);
  void upkeep(Instant now);

  // server_entry.cpp
  lobby::Verdict<> greet(Session& session, const v1::Hello& hello);
  lobby::Verdict<> check_not_banned(const Session& session) const;
  lobby::Verdict<> join(Instant now, Client& client, const v1::Join& request);
  lobby::Verdict<> create_room(Instant now, Client& creator, const v1::Join& request);
  void finish_creating(Instant now, LinkId link, const v1::Join& request, lobby::Verdict<HostedRoom*> room);
  HostedRoom* room_meant_by(const Session& creator, const v1::Join& request);
  bool defer(const std::string& career, const Client& client,
             std::function<lobby::Verdict<>(Instant, Client&)> then);
  bool may_create(const protocol::Fingerprint& key) const;
  lobby::Verdict<> admit(Instant now, Client& client, HostedRoom& room, const v1::Join& request) const;
  void take_request(Instant now, Client& client, const v1::LobbyRequest& request);
  void list(Instant now, Session& session, std::uint32_t number);
  void read_catalog();
  void take_career_request(Instant now, Session& session, const v1::LobbyRequest& request);
  void rematch(Instant now, Client& client, std::uint32_t number);

  // server_operator.cpp
  static void put_out(Instant now, Client& client, const lobby::Refusal& why);

  Context context_;
  protocol::Transport& transport_;
  protocol::TlsContext tls_;
  CareerDesk careers_{context_};
  Rooms rooms_{context_};
  std::optional<v1::Catalog> catalog_;
  std::uint64_t catalog_edition_ = 0;
  std::size_t catalog_readings_ = 0;
  std::vector<std::pair<LinkId, std::uint32_t>> awaiting_catalog_;
  Clients clients_;
  // Pages count down from the top, where no transport's links get to.
  std::uint64_t last_page_link_ = std::numeric_limits<std::uint64_t>::max();
  Instant next_upkeep_{};
  bool stopping_ = false;
  bool draining_ = false;
};

}  // namespace muster::server
