#include "server/server.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "protocol/text.hpp"
#include "server/admission.hpp"

namespace muster::server {
namespace {

using lobby::refuse;
using lobby::Verdict;
using v1::Goodbye;

constexpr std::size_t key_digits_in_a_name = 8;

Verdict<> as_request(const Result<>& checked) {
  if (!checked) return refuse(Goodbye::REASON_BAD_REQUEST, "{}", checked.error().message);
  return {};
}

RoomPlan plan_of(const Session& creator, const v1::Join& request) {
  return {.name = request.room().empty() ? creator.person()->name : request.room(),
          .settings = request.create()};
}

}  // namespace

Server::Server(Context context, protocol::Transport& transport, const protocol::Identity& identity)
    : context_(std::move(context)), transport_(transport), tls_(protocol::Side::server, identity) {}

Verdict<HostedRoom*> Server::open_room(Instant now, const RoomPlan& plan) {
  if (const auto allowed = check_can_open(plan); !allowed) return pass_on(allowed);
  auto launch = context_.game.prepare(plan.settings);
  return add_room(now, plan, std::move(launch));
}

Result<> Server::resume_room(Instant now, const RoomPlan& plan, Unfinished match) {
  protocol::Ledger ledger(static_cast<std::size_t>(match.sidecar.seats_size()));
  Result<> sound = ledger.load(match.remains.checkpoints.front());
  for (const v1::Frame& frame : match.remains.frames)
    sound = sound.and_then([&] { return ledger.note(frame); });
  if (sound) rooms_.emplace_back(now, context_, plan, std::move(match), ledger);
  return sound;
}

Verdict<> Server::check_can_open(const RoomPlan& plan) {
  if (stopping_) return tl::unexpected(server_stopping(false));
  if (const auto named = as_request(check_name("room's name", plan.name)); !named) return pass_on(named);
  if (find_room(plan.name) != nullptr) {
    return refuse(Goodbye::REASON_ROOM_EXISTS,
                  "there is a room named '{}' already; join it, or choose another name", plan.name);
  }
  // The operator's own rooms are never crowded out.
  if (!plan.standing && rooms_.size() + rooms_in_preparation_ >= context_.options.max_rooms) {
    return refuse(Goodbye::REASON_SERVER_FULL, "the server is at its limit of {} rooms",
                  context_.options.max_rooms);
  }
  return {};
}

Verdict<HostedRoom*> Server::add_room(Instant now, const RoomPlan& plan, Result<v1::Launch> launch) {
  if (!launch) return refuse(Goodbye::REASON_BAD_REQUEST, "{}", launch.error().message);
  if (const auto settled = settle_watcher_delay(context_.options, *launch->mutable_settings()); !settled)
    return pass_on(settled);
  context_.log.info("room_opened", {{"room", plan.name}});
  return &rooms_.emplace_back(now, context_, plan, *launch);
}

void Server::stop(Instant now) {
  if (std::exchange(stopping_, true)) return;
  context_.log.info("stopping", {{"rooms", rooms_.size()}, {"clients", clients_.size()}});
  for (auto& [link, client] : clients_) {
    if (client.room == nullptr) client.session->close(server_stopping(context_.options.resumes()));
  }
  for (HostedRoom& room : rooms_) room.stop(now);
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

std::vector<web::RoomListing> Server::list_rooms(Instant now) const {
  std::vector<web::RoomListing> listings;
  for (const HostedRoom& room : rooms_) {
    web::RoomListing listing = room.listing(now);
    // One that was called off has nothing to show.
    if (listing.launched || !room.over()) listings.push_back(std::move(listing));
  }
  return listings;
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
    case v1::ClientMessage::kLeave: session.note_leave(message.leave()); break;
    case v1::ClientMessage::kDesync:
      if (client.room != nullptr) client.room->note_desync(session, message.desync());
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

Verdict<> Server::greet(Session& session, const v1::Hello& hello) {
  if (hello.protocol_version() != protocol::version) {
    return refuse(Goodbye::REASON_PROTOCOL_VERSION,
                  "the client speaks protocol version {} and the server version {}; upgrade the older one",
                  hello.protocol_version(), protocol::version);
  }
  if (!hello.game().empty() && hello.game() != context_.game.id()) {
    return refuse(Goodbye::REASON_OTHER_GAME, "the client plays {} and the server {}",
                  printable(hello.game(), protocol::max_name_bytes), context_.game.id());
  }
  std::string name = hello.name();
  if (name.empty()) name = "player-" + session.key().hex().substr(0, key_digits_in_a_name);
  if (auto named = as_request(check_name("player's name", name)); !named) return named;
  session.introduce(std::move(name), hello);

  v1::ServerMessage message;
  message.mutable_welcome()->set_protocol_version(protocol::version);
  session.send(message);
  return {};
}

Verdict<> Server::join(Instant now, Client& client, const v1::Join& request) {
  if (std::exchange(client.asked_to_join, true))
    return refuse(Goodbye::REASON_BAD_MESSAGE, "a connection joins one room only");
  if (!v1::Join::Role_IsValid(request.role()))
    return refuse(Goodbye::REASON_BAD_REQUEST, "the role is unknown");
  if (!request.match_id().empty()) {
    const auto room = std::ranges::find(
        rooms_, request.match_id(), [](const HostedRoom& candidate) { return candidate.lobby().match_id(); });
    if (room == rooms_.end())
      return refuse(Goodbye::REASON_ROOM_CLOSED, "the match is no longer on the server");
    return admit(now, client, *room, request);
  }
  if (request.has_create()) {
    HostedRoom* const own = room_created_before(*client.session, request);
    return own != nullptr ? admit(now, client, *own, request) : create_room(*client.session, request);
  }
  const auto room = room_for(now, *client.session, request);
  if (!room) return pass_on(room);
  return admit(now, client, **room, request);
}

// Reading a game's content takes long enough to make other matches' ticks late, so a worker does it.
Verdict<> Server::create_room(const Session& creator, const v1::Join& request) {
  if (auto allowed = check_can_open(plan_of(creator, request)); !allowed) return allowed;
  ++rooms_in_preparation_;
  context_.workers.compute(
      [&game = context_.game, settings = request.create()] { return game.prepare(settings); },
      [this, request, link = creator.link()](Instant now, Result<v1::Launch> launch) {
        --rooms_in_preparation_;
        const auto entry = clients_.find(link);
        if (entry == clients_.end() || entry->second.session->closed()) return;
        if (const auto created = finish_creating(now, entry->second, request, std::move(launch)); !created)
          entry->second.session->close(created.error());
        forget_if_closed(now, entry);
      });
  return {};
}

// Another connection may have taken the name meanwhile.
Verdict<> Server::finish_creating(Instant now, Client& creator, const v1::Join& request,
                                  Result<v1::Launch> launch) {
  if (HostedRoom* own = room_created_before(*creator.session, request))
    return admit(now, creator, *own, request);
  const RoomPlan plan = plan_of(*creator.session, request);
  if (auto allowed = check_can_open(plan); !allowed) return allowed;
  const auto room = add_room(now, plan, std::move(launch));
  if (!room) return pass_on(room);
  return admit(now, creator, **room, request);
}

Verdict<> Server::admit(Instant now, Client& client, HostedRoom& room, const v1::Join& request) {
  if (auto admitted = room.admit(now, *client.session, request); !admitted) return admitted;
  client.room = &room;
  client.session->end_greeting();
  return {};
}

// A creator who comes back with the same command means the same room.
HostedRoom* Server::room_created_before(const Session& creator, const v1::Join& request) {
  HostedRoom* const room = find_room(plan_of(creator, request).name);
  return room != nullptr && room->lobby().seat_of(creator.key()) ? room : nullptr;
}

Verdict<HostedRoom*> Server::room_for(Instant now, const Session& session, const v1::Join& request) {
  HostedRoom* const delayed = room_in_its_tail(now, request.room());
  if (delayed != nullptr && request.role() == v1::Join::ROLE_WATCHER) return delayed;
  if (HostedRoom* room = request.room().empty() ? best_room(session, request) : find_room(request.room()))
    return room;
  if (delayed != nullptr) return delayed;
  const std::string names = room_names(now);
  if (names.empty()) return refuse(Goodbye::REASON_NO_SUCH_ROOM, "the server has no rooms; create one");
  return refuse(Goodbye::REASON_NO_SUCH_ROOM, "there is no room named '{}'; the server has: {}",
                printable(request.room(), protocol::max_name_bytes), names);
}

HostedRoom* Server::find_room(std::string_view name) {
  const auto room = std::ranges::find_if(rooms_, [wanted = lower_case(name)](const HostedRoom& candidate) {
    return !candidate.over() && lower_case(candidate.lobby().name()) == wanted;
  });
  return room == rooms_.end() ? nullptr : &*room;
}

// The oldest of those where the key holds a seat, else of those with an open seat, else of all.
HostedRoom* Server::best_room(const Session& session, const v1::Join& request) {
  const auto appeal = [&](const HostedRoom& room) {
    if (room.over()) return 0;
    if (request.role() == v1::Join::ROLE_WATCHER) return 1;
    if (room.lobby().seat_of(session.key())) return 3;
    return room.lobby().open_seats().empty() ? 1 : 2;
  };
  const auto room = std::ranges::max_element(rooms_, {}, appeal);
  return room == rooms_.end() || room->over() ? nullptr : &*room;
}

// One whose ending its watchers have yet to see. An empty name means any.
HostedRoom* Server::room_in_its_tail(Instant now, std::string_view name) {
  const auto room = std::ranges::find_if(rooms_, [&](const HostedRoom& candidate) {
    return candidate.over() && !candidate.over_for_watchers(now) &&
           (name.empty() || lower_case(candidate.lobby().name()) == lower_case(name));
  });
  return room == rooms_.end() ? nullptr : &*room;
}

std::string Server::room_names(Instant now) const {
  std::string names;
  for (const HostedRoom& room : rooms_) {
    if (!room.over_for_watchers(now)) names.append(names.empty() ? "" : ", ").append(room.lobby().name());
  }
  return names;
}

// Returns the entry after it.
Server::Clients::iterator Server::forget_if_closed(Instant now, Clients::iterator entry) {
  const Client& client = entry->second;
  const Session& session = *client.session;
  if (!session.closed()) return std::next(entry);
  context_.log.info("disconnected", {{"room", client.room != nullptr ? client.room->lobby().name() : ""},
                                     {"name", session.person() ? session.person()->name : ""},
                                     {"address", session.address()},
                                     {"reason", session.closed()->text}});
  if (client.room != nullptr) client.room->remove(now, session);
  return clients_.erase(entry);
}

void Server::advance(Instant now) {
  const bool upkeep_due = now >= next_upkeep_;
  for (HostedRoom& room : rooms_) {
    if (upkeep_due || now >= room.next_deadline()) room.advance(now);
  }
  if (upkeep_due) upkeep(now);
}

void Server::upkeep(Instant now) {
  next_upkeep_ = now + upkeep_interval;
  for (auto entry = clients_.begin(); entry != clients_.end(); entry = forget_if_closed(now, entry)) {
    entry->second.session->upkeep(now);
  }
  rooms_.remove_if([now](const HostedRoom& room) {
    if (!room.can_be_destroyed(now)) return false;
    room.retire();
    return true;
  });
}

Instant Server::next_deadline() const {
  Instant deadline = rooms_.empty() && clients_.empty() ? never : next_upkeep_;
  for (const HostedRoom& room : rooms_) deadline = std::min(deadline, room.next_deadline());
  return deadline;
}

}  // namespace muster::server
