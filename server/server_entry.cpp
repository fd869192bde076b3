// The part of Server that leads a client from its hello into a room.
#include <algorithm>
#include <utility>

#include <arpa/inet.h>

#include "lobby/terms.hpp"
#include "protocol/text.hpp"
#include "server/games.hpp"
#include "server/server.hpp"

namespace muster::server {
namespace {

using lobby::refuse;
using lobby::Verdict;
using v1::Goodbye;

// Together they leave room in a message for its framing.
constexpr std::size_t max_catalog_bytes = protocol::max_server_message_bytes * 3 / 8;
constexpr std::size_t max_room_list_bytes = max_catalog_bytes;

// An IPv4 address without its port, or the /64 of an IPv6 one.
std::string subscriber_at(const std::string& address) {
  if (in6_addr octets{}; ::inet_pton(AF_INET6, address.c_str(), &octets) == 1)
    return to_hex(view_of(&octets, 8));
  return address.substr(0, address.rfind(':'));
}

RoomPlan plan_of(const Context& context, const Session& creator, const v1::Join& request) {
  const v1::MatchSettings settings = in_game_of(context, creator.hello(), request.create());
  return {.name = request.room().empty() ? creator.person()->name : request.room(),
          .settings = settings,
          .options = request.options(),
          .password = request.password(),
          .draws_seed =
              request.options().start() == v1::RoomOptions::START_WHEN_READY || !settings.game().empty(),
          .creator = creator.key(),
          .creator_address = subscriber_at(creator.address())};
}

v1::Catalog cut_to_size(v1::Catalog catalog) {
  while (catalog.ByteSizeLong() > max_catalog_bytes) {
    const int longest = std::max({catalog.maps_size(), catalog.computers_size(), catalog.rules_size(),
                                  catalog.missions_size(), catalog.campaigns_size()});
    const auto shorten = [longest](auto* list) {
      if (list->size() == longest) list->RemoveLast();
    };
    shorten(catalog.mutable_maps());
    shorten(catalog.mutable_computers());
    shorten(catalog.mutable_rules());
    shorten(catalog.mutable_missions());
    shorten(catalog.mutable_campaigns());
  }
  return catalog;
}

}  // namespace

Verdict<> Server::greet(Session& session, const v1::Hello& hello) {
  if (hello.protocol_version() != protocol::version) {
    return refuse(Goodbye::REASON_PROTOCOL_VERSION,
                  "the client speaks protocol version {} and the server version {}; upgrade the older one",
                  hello.protocol_version(), protocol::version);
  }
  // A match goes on although the operator has since stopped relaying its game.
  const auto plays_it = [&](const HostedRoom& room) { return plays_game_of(hello, room.room().launch()); };
  if (const auto game = find_game(context_, hello.game());
      !game && std::ranges::none_of(rooms_.all(), plays_it))
    return pass_on(game);
  if (auto allowed = check_not_banned(session); !allowed) return allowed;
  if (!lobby::password_fits(context_.options.password, hello.password())) {
    return refuse(
        Goodbye::REASON_SERVER_PASSWORD, "{}",
        hello.password().empty() ? "the server has a password" : "that is not the server's password");
  }
  std::string name = hello.name();
  if (name.empty()) name = lobby::default_name(session.key());
  if (auto named = lobby::as_request(check_name("player's name", name)); !named) return named;
  session.introduce(std::move(name), hello);

  v1::ServerMessage message;
  message.mutable_welcome()->set_protocol_version(protocol::version);
  session.send(message);
  return {};
}

Verdict<> Server::check_not_banned(const Session& session) const {
  const lobby::Registry* const registry = context_.options.registry;
  const auto ban = registry != nullptr ? registry->ban_on(session.key(), session.address()) : std::nullopt;
  if (ban) return refuse(Goodbye::REASON_BANNED, "{}", *ban);
  return {};
}

Verdict<> Server::join(Instant now, Client& client, const v1::Join& request) {
  if (std::exchange(client.asked_to_join, true))
    return refuse(Goodbye::REASON_BAD_MESSAGE, "a connection joins one room only");
  if (!v1::Join::Role_IsValid(request.role()))
    return refuse(Goodbye::REASON_BAD_REQUEST, "the role is unknown");
  if (request.has_create() && request.match_id().empty()) return create_room(now, client, request);
  return rooms_.find_for(now, *client.session, request).and_then([&](HostedRoom* room) {
    return admit(now, client, *room, request);
  });
}

Verdict<> Server::create_room(Instant now, Client& creator, const v1::Join& request) {
  const Session& session = *creator.session;
  if (HostedRoom* own = room_meant_by(session, request)) return admit(now, creator, *own, request);
  const auto again = [this, request](Instant then, Client& same) { return create_room(then, same, request); };
  if (const std::string& named = request.create().career(); !named.empty()) {
    const auto career = careers_.find_for(session.key(), named);
    if (career && defer((*career)->id(), creator, again)) return {};
  }
  if (!may_create(session.key())) {
    return refuse(Goodbye::REASON_NOT_ALLOWED,
                  "only certain keys may make rooms here; join one, or give the operator your key: {}",
                  session.key().hex());
  }
  return rooms_.open(now, plan_of(context_, session, request),
                     [this, request, link = session.link()](Instant then, Verdict<HostedRoom*> room) {
                       finish_creating(then, link, request, std::move(room));
                     });
}

void Server::finish_creating(Instant now, LinkId link, const v1::Join& request, Verdict<HostedRoom*> room) {
  const auto entry = clients_.find(link);
  if (entry == clients_.end() || entry->second.session->closed()) {
    if (room) (*room)->close(now, {Goodbye::REASON_ROOM_CLOSED, "the room's creator has left"});
    return;
  }
  Client& creator = entry->second;
  // Another connection may have been quicker.
  if (HostedRoom* own = room ? nullptr : room_meant_by(*creator.session, request)) room = own;
  const auto admitted = room.and_then([&](HostedRoom* made) { return admit(now, creator, *made, request); });
  if (!admitted) creator.session->close(admitted.error());
  forget_if_closed(now, entry);
}

// A creator who comes back with the same command means the same room.
HostedRoom* Server::room_meant_by(const Session& creator, const v1::Join& request) {
  const RoomPlan plan = plan_of(context_, creator, request);
  HostedRoom* room = rooms_.find(plan.name);
  if (const std::string& named = plan.settings.career(); !named.empty()) {
    const auto career = careers_.find_for(creator.key(), named);
    HostedRoom* const holder = career ? rooms_.with_career((*career)->id()) : nullptr;
    return request.create_if_missing() || holder == room ? holder : nullptr;
  }
  const bool meant =
      room != nullptr && (request.create_if_missing() || room->plan().creator == creator.key() ||
                          room->room().seat_of(creator.key()));
  return meant ? room : nullptr;
}

// Whether it waits, as for the result of the mission that has just ended.
bool Server::defer(const std::string& career, const Client& client,
                   std::function<Verdict<>(Instant, Client&)> then) {
  return careers_.when_settled(career,
                               [this, link = client.session->link(), then = std::move(then)](Instant now) {
                                 const auto entry = clients_.find(link);
                                 if (entry == clients_.end() || entry->second.session->closed()) return;
                                 if (const auto done = then(now, entry->second); !done)
                                   entry->second.session->close(done.error());
                               });
}

bool Server::may_create(const protocol::Fingerprint& key) const {
  const ServerOptions& options = context_.options;
  return !options.creators ||
         std::ranges::count(*options.creators, key) + std::ranges::count(options.referees, key) > 0;
}

Verdict<> Server::admit(Instant now, Client& client, HostedRoom& room, const v1::Join& request) const {
  if (auto admitted = room.admit(now, *client.session, request); !admitted) return admitted;
  client.room = &room;
  client.session->end_greeting();
  if (lobby::Registry* registry = context_.options.registry) registry->note_visit(*client.session->person());
  return {};
}

void Server::take_request(Instant now, Client& client, const v1::LobbyRequest& request) {
  Session& session = *client.session;
  if (!session.may_ask(now)) {
    answer(session, request.number(), fail("that was too many requests at once; wait a moment"));
  } else if (request.has_list()) {
    session.prolong_greeting(now);
    list(now, session, request.number());
  } else if (request.has_career()) {
    session.prolong_greeting(now);
    take_career_request(now, session, request);
  } else if (client.room == nullptr) {
    answer(session, request.number(), fail("join a room first"));
  } else if (request.has_rematch()) {
    rematch(now, client, request.number());
  } else {
    client.room->request(now, session, request);
  }
}

// The catalog is read when it is first wanted, so that a server that nobody browses never holds it.
void Server::list(Instant now, Session& session, std::uint32_t number) {
  if (!catalog_) {
    awaiting_catalog_.emplace_back(session.link(), number);
    if (catalog_readings_ == 0) read_catalog();
    return;
  }
  v1::ServerMessage message;
  message.mutable_lobby_answer()->set_number(number);
  v1::Directory& directory = *message.mutable_lobby_answer()->mutable_directory();
  *directory.mutable_server() = info(now);
  const std::string& game = session.hello().game();
  if (game.empty() || game == context_.game.id()) *directory.mutable_catalog() = *catalog_;
  directory.set_may_create(may_create(session.key()));
  directory.set_key(session.key().hex());
  std::size_t bytes = 0;
  for (v1::RoomSummary& room : summaries(now)) {
    if (!game.empty() && game != (room.game().empty() ? context_.game.id() : room.game())) continue;
    bytes += room.ByteSizeLong();
    if (bytes <= max_room_list_bytes) *directory.add_rooms() = std::move(room);
  }
  session.send(message);
}

void Server::refresh_catalog() {
  catalog_.reset();
  if (catalog_readings_ > 0) read_catalog();
}

void Server::read_catalog() {
  ++catalog_readings_;
  context_.workers.compute([&game = context_.game] { return cut_to_size(game.catalog()); },
                           [this, edition = ++catalog_edition_](Instant now, v1::Catalog catalog) {
                             --catalog_readings_;
                             if (edition != catalog_edition_) return;
                             catalog_ = std::move(catalog);
                             for (const auto& [link, number] : std::exchange(awaiting_catalog_, {})) {
                               if (clients_.contains(link)) list(now, *clients_.at(link).session, number);
                             }
                           });
}

void Server::take_career_request(Instant now, Session& session, const v1::LobbyRequest& request) {
  const v1::CareerRequest& asked = request.career();
  if ((asked.has_begin() || asked.has_import_file()) && !may_create(session.key())) {
    answer(session, request.number(),
           fail("only certain keys may begin careers here; give the operator your key: {}",
                session.key().hex()));
    return;
  }
  CareerDesk::Asker asker{*session.person(), subscriber_at(session.address())};
  if (asked.has_enlist()) {
    for (const auto& [link, other] : clients_) {
      const auto& person = other.session->person();
      if (person && person->key.hex() == asked.enlist().key()) asker.friends_name = person->name;
    }
  }
  careers_.request(
      now, asker, asked,
      [this, link = session.link(), number = request.number()](Instant, Result<v1::CareerAnswer> done) {
        if (!clients_.contains(link) || clients_.at(link).session->closed()) return;
        v1::ServerMessage message = answer_message(number, done.map([](const auto&) {}));
        if (done) *message.mutable_lobby_answer()->mutable_career() = std::move(*done);
        clients_.at(link).session->send(message);
      });
}

void Server::rematch(Instant now, Client& client, std::uint32_t number) {
  const HostedRoom& room = *client.room;
  const auto again = [this, number](Instant then, Client& same) {
    rematch(then, same, number);
    return Verdict<>{};
  };
  if (room.over() && defer(room.room().settings().career(), client, again)) return;
  const auto reply = [this, link = client.session->link(), number](Instant,
                                                                   const Verdict<HostedRoom*>& opened) {
    const auto asker = clients_.find(link);
    if (asker == clients_.end()) return;
    // Another player may have asked at the same time.
    const bool open = opened || asker->second.room->reopened();
    answer(*asker->second.session, number, open ? Result<>{} : fail("{}", opened.error().text));
  };
  if (const auto allowed = room.check_may_rematch(*client.session); !allowed || room.reopened()) {
    answer(*client.session, number, allowed);
  } else if (const auto begun = rooms_.open_rematch(now, room, reply); !begun) {
    reply(now, pass_on(begun));
  }
}

}  // namespace muster::server
