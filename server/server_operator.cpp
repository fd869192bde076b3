// The part of Server that its operator commands and reads.
#include <algorithm>
#include <tuple>

#include "lobby/chat.hpp"
#include "protocol/text.hpp"
#include "server/server.hpp"

namespace muster::server {
namespace {

std::string with_reason(std::string text, std::string_view reason) {
  if (!trim(reason).empty()) text += ": " + printable(trim(reason), protocol::max_chat_bytes / 2);
  return text;
}

}  // namespace

void Server::reconfigure(Instant now, const ServerOptions& options) {
  // Workers may be reading the other fields.
  const auto changeable = [](auto& of) {
    return std::tie(of.name, of.password, of.max_rooms, of.max_rooms_per_address, of.max_watchers_per_room,
                    of.max_bytes_per_s, of.chat_rate, of.orders, of.creators, of.referees, of.loading_time,
                    of.max_time_empty, of.watcher_delay_s, of.casters, of.stand_in_after, of.relayed_games,
                    of.max_relay_log_bytes, of.max_careers, of.max_careers_per_key);
  };
  changeable(context_.options) = changeable(options);
  for (HostedRoom& room : rooms_.all()) room.note_new_referees(now);
}

void Server::set_standing_rooms(Instant now, std::vector<RoomPlan> plans) {
  rooms_.set_standing(now, std::move(plans));
}

Result<std::size_t> Server::announce(std::string_view text, std::string_view room) {
  const auto line = lobby::check_chat_text(text);
  if (!line) return pass_on(line);
  std::size_t count = 0;
  for (HostedRoom& candidate : rooms_.all()) {
    if (!room.empty() && lower_case(candidate.name()) != lower_case(room)) continue;
    candidate.proclaim(*line);
    ++count;
  }
  if (count == 0 && !room.empty()) return fail("there is no room named '{}'", printable(room));
  return count;
}

Result<std::vector<Visitor>> Server::kick(Instant now, std::string_view who, std::string_view reason) {
  std::vector<Visitor> named = visitors();
  std::erase_if(named, [wanted = lower_case(trim(who))](const Visitor& visitor) {
    return lower_case(visitor.person.name) != wanted && visitor.person.key.hex() != wanted;
  });
  if (named.empty()) return fail("nobody with the name or key '{}' is connected", printable(who));
  const protocol::Fingerprint key = named.front().person.key;
  if (std::ranges::any_of(named, [&](const Visitor& visitor) { return visitor.person.key != key; }))
    return fail("several keys go by the name '{}'; give the key instead", printable(who));
  const lobby::Refusal why{v1::Goodbye::REASON_KICKED, with_reason("kicked by the operator", reason)};
  for (auto& [link, client] : clients_) {
    if (client.session->person() && client.session->key() == key) put_out(now, client, why);
  }
  return named;
}

std::size_t Server::enforce_bans(Instant now) {
  std::size_t count = 0;
  for (auto& [link, client] : clients_) {
    Session& session = *client.session;
    if (!session.person() || session.closed()) continue;
    const auto allowed = check_not_banned(session);
    if (allowed) continue;
    ++count;
    // The room is told no more than that; the reason is for the one who is banned.
    session.close(allowed.error());
    put_out(now, client, {v1::Goodbye::REASON_BANNED, "banned from the server"});
  }
  return count;
}

void Server::put_out(Instant now, Client& client, const lobby::Refusal& why) {
  if (client.room != nullptr) client.room->kick(now, client.session->key(), why);
  client.session->close_for(why.reason, "you were " + why.text);
}

Result<> Server::close_room(Instant now, std::string_view name, std::string_view reason) {
  HostedRoom* room = rooms_.find(name);
  if (room == nullptr && !name.empty()) room = rooms_.in_its_tail(now, name);
  if (room == nullptr) return fail("there is no room named '{}'", printable(name));
  room->close(now, {v1::Goodbye::REASON_ROOM_CLOSED, with_reason("the operator closed the room", reason)});
  return {};
}

void Server::set_draining(Instant now, bool draining) {
  if (stopping_ || std::exchange(draining_, draining) == draining) return;
  context_.log.info(draining ? "draining" : "drain_cancelled", {{"rooms", rooms_.all().size()}});
  const lobby::Refusal why{v1::Goodbye::REASON_SERVER_FULL,
                           "the server is about to be stopped, and starts no more matches; try later"};
  rooms_.set_closed(draining ? std::optional(why) : std::nullopt);
  if (!draining) rooms_.reopen_standing(now);
  for (HostedRoom& room : rooms_.all()) {
    if (draining) {
      room.wind_down(now, why);
    } else {
      room.cancel_winding_down();
    }
  }
}

// Those who came last go first.
void Server::note_traffic(Instant now, std::uint64_t bytes_sent) {
  const std::uint64_t percent = context_.load.note_bytes(now, bytes_sent, context_.options.max_bytes_per_s);
  if (percent == 0) return;
  std::vector<const Guest*> watchers;
  for (const HostedRoom& room : rooms_.all()) {
    for (const auto& [link, guest] : room.guests().all()) {
      const bool spared = guest.chatter.seat || is_official(context_.options, guest.session->key());
      if (!spared && room.launched() && !guest.session->closed()) watchers.push_back(&guest);
    }
  }
  std::ranges::sort(watchers, std::ranges::greater{}, &Guest::came_at);
  watchers.resize((watchers.size() * percent + 99) / 100);
  for (const Guest* guest : watchers)
    guest->session->close_for(v1::Goodbye::REASON_SERVER_FULL,
                              "the server needs its bandwidth for the players");
  context_.statistics.watchers_shed += watchers.size();
  if (!watchers.empty()) context_.log.warning("watchers_shed", {{"watchers", watchers.size()}});
}

v1::ServerInfo Server::info(Instant now) const {
  v1::ServerInfo info;
  info.set_name(context_.options.name);
  info.set_release(MUSTER_VERSION);
  info.set_game(std::string(context_.game.id()));
  info.set_rules_version(context_.game.rules_version());
  info.set_protocol_version(protocol::version);
  info.set_has_password(!context_.options.password.empty());
  info.set_accepts_rooms(rooms_.check_capacity(now).has_value());
  for (const HostedRoom& room : rooms_.all()) {
    info.set_watchers(info.watchers() + static_cast<std::uint32_t>(room.guests().watchers()));
    if (room.over_for_watchers(now)) continue;
    info.set_rooms(info.rooms() + 1);
    info.set_players(info.players() + room.summary(now).players());
  }
  return info;
}

std::vector<v1::RoomSummary> Server::summaries(Instant now) const {
  std::vector<v1::RoomSummary> listed;
  for (const HostedRoom& room : rooms_.all()) {
    if (!room.over_for_watchers(now)) listed.push_back(room.summary(now));
  }
  std::ranges::stable_partition(listed, [](const v1::RoomSummary& room) { return room.open_seats() > 0; });
  return listed;
}

std::vector<Visitor> Server::visitors() const {
  std::vector<Visitor> listed;
  for (const auto& [link, client] : clients_) {
    const Session& session = *client.session;
    if (!session.person() || session.closed()) continue;
    Visitor& visitor =
        listed.emplace_back(Visitor{*session.person(), session.address(), "", {}, session.round_trip()});
    if (client.room == nullptr) continue;
    visitor.room = client.room->name();
    visitor.seat = client.room->guests().all().at(link).chatter.seat;
  }
  return listed;
}

std::vector<web::RoomListing> Server::list_rooms(Instant now) const {
  std::vector<web::RoomListing> listings;
  for (const HostedRoom& room : rooms_.all()) {
    web::RoomListing listing = room.listing(now);
    // One that was called off has nothing to show.
    if (listing.launched || !room.over()) listings.push_back(std::move(listing));
  }
  return listings;
}

}  // namespace muster::server
