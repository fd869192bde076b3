#include "server/players.hpp"

#include <algorithm>
#include <utility>

#include "protocol/text.hpp"
#include "server/games.hpp"
#include "server/studio.hpp"

namespace muster::server {
namespace {

void tell_of_refusal(Session& player, OrderSequence sequence, std::string_view reason) {
  v1::ServerMessage message;
  message.mutable_order_refused()->set_sequence(sequence);
  // A game may quote the order, and a message that is too long or not UTF-8 would break the link.
  message.mutable_order_refused()->set_text(printable(reason));
  player.send(message);
}

std::string_view name_of(v1::Presence presence) {
  if (presence == v1::PRESENCE_HERE) return "player_back";
  return presence == v1::PRESENCE_AWAY ? "player_away" : "stand_in_seated";
}

}  // namespace

lobby::Refusal seat_taken_over() {
  return {v1::Goodbye::REASON_REPLACED,
          "another client took this seat with the same key and name; a second player needs a data directory "
          "of their own"};
}

Players::Players(Instant now, Context& context, std::string room, const v1::Launch& launch,
                 const protocol::Ledger& ledger)
    : context_(context),
      room_(std::move(room)),
      has_stand_in_(!game_of(context, launch).stand_in().empty()),
      tick_length_(launch.tick_us()) {
  const v1::MatchSettings& settings = launch.settings();
  for (const v1::SeatSettings& seat_settings : settings.seats()) {
    const Seat seat{static_cast<std::uint32_t>(places_.size())};
    places_.push_back({seat, seat_settings.player() == protocol::human_player,
                       OrderQueue(seat, ledger.last_orders[raw(seat)], settings.terms().input_every_tick()),
                       ledger.presence[raw(seat)], now});
  }
}

lobby::Verdict<> Players::check_not_replaced(const Session& session, Seat seat) const {
  const std::uint64_t last = places_[raw(seat)].instance;
  if (last != 0 && last != session.hello().instance()) return tl::unexpected(seat_taken_over());
  return {};
}

void Players::connect(Instant now, Session& session, Seat seat) {
  Place& place = places_[raw(seat)];
  if (place.session != nullptr) place.session->close(seat_taken_over());
  place.session = &session;
  place.left = false;
  place.instance = session.hello().instance();
  if (place.presence == v1::PRESENCE_HERE) place.last_here = now;
}

void Players::disconnect(const Session& session) {
  const auto place = std::ranges::find(places_, &session, &Place::session);
  if (place == places_.end()) return;
  place->session = nullptr;
  place->left = session.has_left();
}

void Players::order_for(Seat seat, Bytes payload) {
  v1::Order& order = servers_orders_.emplace_back();
  order.set_seat(raw(seat));
  order.set_payload(std::move(payload));
}

void Players::take_orders(Session& session) {
  if (!session.has_orders()) return;
  if (const auto place = std::ranges::find(places_, &session, &Place::session); place != places_.end()) {
    take_orders(*place);
  } else {
    session.close_for(v1::Goodbye::REASON_BAD_REQUEST, "a watcher cannot give orders");
  }
}

void Players::take_orders(Place& place) const {
  while (place.session != nullptr && !place.queue.full()) {
    auto order = place.session->next_order();
    if (!order) return;
    if (refusing_ && !order->voided() && order->sequence() == place.queue.last_accepted() + 1) {
      order->set_voided(true);
      ++context_.statistics.orders_refused;
      tell_of_refusal(*place.session, order->sequence(),
                      "the match is paused, and this room takes no orders then");
    }
    if (const auto accepted = place.queue.accept(std::move(*order)); !accepted)
      place.session->close_for(v1::Goodbye::REASON_BAD_MESSAGE, accepted.error().message);
  }
}

TickInput Players::input_for_tick(Instant now, bool last) {
  TickInput input{.orders = std::exchange(servers_orders_, {})};
  for (Place& place : places_) {
    if (!place.human) continue;
    if (place.queue.holds_inputs()) {
      place.queue.take_input(input.orders, tick_length_, last);
    } else if (last) {
      place.queue.take_all(input.orders);
    } else {
      place.queue.take_for_tick(input.orders, context_.options.orders);
    }
    take_orders(place);

    const v1::Presence presence = presence_at(now, place);
    if (std::exchange(place.presence, presence) == presence) continue;
    context_.log.info(name_of(presence), {{"room", room_}, {"seat", raw(place.seat)}});
    v1::PresenceChange& change = input.presence_changes.emplace_back();
    change.set_seat(raw(place.seat));
    change.set_presence(presence);
  }
  return input;
}

v1::Presence Players::presence_at(Instant now, Place& place) const {
  const Session* const session = place.session;
  const bool heard =
      session != nullptr && !session->closed() && now - session->last_heard() < max_silence_when_here;
  // One who returns gets the seat back when they can see the match, and not before.
  if (heard && (place.presence == v1::PRESENCE_HERE || session->feed().streaming())) {
    place.last_here = session->last_heard();
    return v1::PRESENCE_HERE;
  }
  const std::optional<Duration> patience = context_.options.stand_in_after;
  const bool for_long =
      place.given_up || place.presence == v1::PRESENCE_STAND_IN || now - place.last_here >= patience;
  return has_stand_in_ && patience && for_long ? v1::PRESENCE_STAND_IN : v1::PRESENCE_AWAY;
}

void Players::tell_of_refusals(const SealedFrame& sealed) {
  for (const protocol::DeclinedOrder& declined : sealed.declined) {
    const v1::Order& order = sealed.frame.orders(static_cast<int>(declined.index));
    ++context_.statistics.orders_refused;
    context_.log.debug(
        "order_refused",
        {{"room", room_}, {"seat", order.seat()}, {"order", order.sequence()}, {"reason", declined.reason}});
    Session* const player = places_[order.seat()].session;
    if (player != nullptr && order.sequence() != 0)
      tell_of_refusal(*player, order.sequence(), declined.reason);
  }
}

void Players::tell_of_logged_orders(std::span<const OrderSequence> logged) {
  for (const Place& place : places_) {
    if (place.session != nullptr) place.session->set_last_logged_order(logged[raw(place.seat)]);
  }
}

std::vector<v1::SeatLink> Players::links(Tick tick, const Audience& audience) const {
  if (std::ranges::none_of(places_, &Place::human)) return {};
  std::vector<v1::SeatLink> links;
  for (const Place& place : places_) {
    v1::SeatLink& link = links.emplace_back();
    if (place.session == nullptr) continue;
    const Feed& feed = place.session->feed();
    link.set_sync(feed.streaming() ? v1::SeatLink::SYNC_IN_STEP : v1::SeatLink::SYNC_LOADING);
    if (audience.find(*place.session)->desynced) link.set_sync(v1::SeatLink::SYNC_REPAIRING);
    if (feed.id() != FeedId::none) link.set_ticks_behind(tick - std::min(tick, feed.follower_tick()));
    link.set_ping_ms(static_cast<std::uint32_t>(place.session->round_trip() / std::chrono::milliseconds(1)));
  }
  return links;
}

bool Players::has_loaded(const Place& place) {
  return place.session != nullptr && place.session->feed().id() != FeedId::none &&
         (place.session->feed().streaming() || place.session->feed().follower_tick() > 0);
}

std::size_t Players::count_loaded() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(places_, [](const Place& place) { return has_loaded(place); }));
}

std::vector<Seat> Players::not_gone(Instant now) const {
  std::vector<Seat> seats;
  for (const Place& place : places_) {
    const bool for_long =
        place.presence != v1::PRESENCE_HERE && now - place.last_here >= max_absence_with_a_say;
    if (!place.left && !place.given_up && !for_long) seats.push_back(place.seat);
  }
  return seats;
}

bool Players::all_back() const {
  return std::ranges::all_of(places_, [](const Place& place) {
    return !place.human || place.given_up || place.presence != v1::PRESENCE_HERE || place.session != nullptr;
  });
}

bool Players::settled(Instant now, Tick tick) const {
  return std::ranges::all_of(places_, [&](const Place& place) {
    if (place.session == nullptr || !place.session->heard_lately(now)) return true;
    const Feed& feed = place.session->feed();
    const Tick last_sent = feed.has_frames() ? tick : tick - tick % protocol::ticks_per_update;
    return feed.streaming() && feed.follower_tick() >= last_sent &&
           place.session->last_order() <= place.queue.last_accepted();
  });
}

}  // namespace muster::server
