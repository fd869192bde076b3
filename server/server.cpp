#include "server/server.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace muster::server {
namespace {

using lobby::refuse;
using lobby::Verdict;
using v1::Goodbye;

}  // namespace

Server::Server(Context context, protocol::Transport& transport, const protocol::Identity& identity)
    : context_(std::move(context)), transport_(transport), tls_(protocol::Side::server, identity) {
  context_.careers = &careers_;
}

Verdict<HostedRoom*> Server::open_room(Instant now, const RoomPlan& plan) {
  return rooms_.open_now(now, plan);
}

Result<> Server::resume_room(Instant now, const RoomPlan& plan, Unfinished match) {
  return rooms_.resume(now, plan, std::move(match));
}

void Server::stop(Instant now) {
  if (std::exchange(stopping_, true)) return;
  context_.log.info("stopping", {{"rooms", room_count()}, {"clients", clients_.size()}});
  rooms_.set_closed(server_stopping(false));
  for (auto& [link, client] : clients_) {
    if (client.room == nullptr) client.session->close(server_stopping(context_.options.resumes()));
  }
  for (HostedRoom& room : rooms_.all()) room.stop(now);
}

void Server::on_connected(Instant now, LinkId link, std::string_view address) {
  if (stopping_) {
    transport_.close(link);
    return;
  }
  clients_[link].session = std::make_unique<NativeSession>(now, tls_, transport_, link, std::string(address));
}

void Server::on_packet(Instant now, LinkId link, protocol::Channel channel, BytesView packet) {
  const auto entry = clients_.find(link);
  if (entry == clients_.end()) return;
  Client& client = entry->second;
  auto& session = dynamic_cast<NativeSession&>(*client.session);
  if (channel == protocol::Channel::unreliable) {
    receive_datagram(now, client, session, packet);
  } else {
    session.receive_reliable(packet);
    while (const auto message = session.next_message(now)) {
      const auto handled =
          handle(now, client, *message).map([&] { take_transfer(client, session, *message); });
      if (!handled) session.close(handled.error());
    }
  }
  forget_if_closed(now, entry);
}

void Server::take_transfer(Client& client, NativeSession& session, const v1::ClientMessage& message) {
  if (message.has_bulk_receipt()) session.receive_receipt(message.bulk_receipt());
  if (!message.has_bulk_chunk()) return;
  // Only a room asks for one.
  if (auto state = session.receive_chunk(message.bulk_chunk()))
    client.room->receive_state(session, std::move(*state));
}

LinkId Server::on_page_connected(Instant now, std::shared_ptr<web::Socket> socket) {
  const LinkId link{--last_page_link_};
  const auto entry =
      clients_.try_emplace(link, Client{std::make_unique<PageSession>(now, link, std::move(socket))}).first;
  if (stopping_) entry->second.session->close(server_stopping(context_.options.resumes()));
  return link;
}

void Server::on_page_message(Instant now, LinkId link, BytesView message) {
  const auto entry = clients_.find(link);
  if (entry == clients_.end()) return;
  Client& client = entry->second;
  auto& session = dynamic_cast<PageSession&>(*client.session);
  if (const auto request = session.receive(now, message)) {
    if (const auto handled = handle(now, client, *request); !handled) session.close(handled.error());
  }
  if (client.room != nullptr) client.room->take_orders(session);
  forget_if_closed(now, entry);
}

void Server::on_lost(Instant now, LinkId link) {
  const auto entry = clients_.find(link);
  if (entry == clients_.end()) return;
  entry->second.session->close_quietly("the link was lost");
  forget_if_closed(now, entry);
}

void Server::receive_datagram(Instant now, Client& client, NativeSession& session, BytesView packet) {
  const auto received = session.receive_datagram(now, packet);
  if (received) {
    if (client.room != nullptr) client.room->take_orders(*client.session);
    return;
  }
  const bool replayed = received.error() == protocol::SealFault::replayed;
  ++(replayed ? context_.statistics.packets_replayed : context_.statistics.packets_forged);
  context_.log.debug("packet_refused",
                     {{"address", client.session->address()}, {"reason", replayed ? "replayed" : "forged"}});
}

Verdict<> Server::handle(Instant now, Client& client, const v1::ClientMessage& message) {
  Session& session = *client.session;
  if (message.has_hello() == session.person().has_value()) {
    return refuse(Goodbye::REASON_BAD_MESSAGE, "the first message must be Hello, and no other may be");
  }
  switch (message.body_case()) {
    case v1::ClientMessage::kHello: return greet(session, message.hello());
    case v1::ClientMessage::kJoin: return join(now, client, message.join());
    case v1::ClientMessage::kContentRequest:
      if (client.room == nullptr)
        return refuse(Goodbye::REASON_BAD_MESSAGE, "content is asked for in a room");
      return client.room->send_content(now, session, message.content_request());
    case v1::ClientMessage::kLobbyRequest: take_request(now, client, message.lobby_request()); break;
    case v1::ClientMessage::kLeave: session.note_leave(message.leave()); break;
    case v1::ClientMessage::kDesync:
    case v1::ClientMessage::kChecksumReport:
    case v1::ClientMessage::kResultReport:
      if (client.room != nullptr) return client.room->take_report(now, session, message);
      break;
    case v1::ClientMessage::kSay:
      if (client.room != nullptr) client.room->say(now, session, message.say());
      break;
    // The first two are a native session's own business.
    case v1::ClientMessage::kBulkReceipt:
    case v1::ClientMessage::kBulkChunk:
    // This is from a later release, which expects to be passed over.
    case v1::ClientMessage::BODY_NOT_SET: break;
  }
  return {};
}

// Returns the entry after it.
Server::Clients::iterator Server::forget_if_closed(Instant now, Clients::iterator entry) {
  const Client& client = entry->second;
  const Session& session = *client.session;
  if (!session.closed()) return std::next(entry);
  context_.log.info("disconnected", {{"room", client.room != nullptr ? client.room->name() : ""},
                                     {"name", session.person() ? session.person()->name : ""},
                                     {"address", session.address()},
                                     {"reason", session.closed()->text}});
  if (client.room != nullptr) client.room->remove(now, session);
  return clients_.erase(entry);
}

void Server::advance(Instant now) {
  const bool upkeep_due = now >= next_upkeep_;
  if (upkeep_due) careers_.advance(now);
  for (HostedRoom& room : rooms_.all()) {
    if (upkeep_due || now >= room.next_deadline()) room.advance(now);
  }
  if (upkeep_due) upkeep(now);
}

void Server::upkeep(Instant now) {
  next_upkeep_ = now + upkeep_interval;
  for (auto entry = clients_.begin(); entry != clients_.end(); entry = forget_if_closed(now, entry)) {
    entry->second.session->upkeep(now);
  }
  rooms_.upkeep(now);
  // A server that is asked to run faster than real time is meant to use all that it has.
  if (context_.options.speed <= 1) context_.load.judge_ticks(now);
}

Instant Server::next_deadline() const {
  Instant deadline = rooms_.dormant() && careers_.dormant() && clients_.empty() ? never : next_upkeep_;
  for (const HostedRoom& room : rooms_.all()) deadline = std::min(deadline, room.next_deadline());
  return deadline;
}

}  // namespace muster::server
