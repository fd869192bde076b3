#include "cli/bench/duellist.hpp"

#include <array>
#include <random>
#include <utility>

#include "cli/connect.hpp"
#include "client-lib/peer.hpp"
#include "games/frontline/order_codec.hpp"

namespace muster::cli {
namespace {

// Two ticks, so that a probe falls evenly within a tick.
constexpr Duration longest_probe_interval{66'667};

}  // namespace

Duellist::Duellist(std::string server, std::string room, Seat seat, const protocol::Game& game)
    : server_(std::move(server)),
      room_(std::move(room)),
      seat_(seat),
      game_(game),
      thread_([this](const std::stop_token& stop) {
        const Result<> outcome = play(stop);
        const std::scoped_lock lock(mutex_);
        if (!outcome) tally_.failure = Error{"a player failed: " + outcome.error().message};
      }) {}

Duellist::Tally Duellist::tally() const {
  const std::scoped_lock lock(mutex_);
  return tally_;
}

void Duellist::forget_delays() {
  const std::scoped_lock lock(mutex_);
  tally_.order_delay = {};
}

Result<> Duellist::play(const std::stop_token& stop) {
  muster_seat human{};
  human.size = sizeof human;
  human.player = "human";
  human.team = human.start = MUSTER_NONE;
  const std::array seats{human, human};
  muster_match duel{};
  duel.size = sizeof duel;
  duel.seed = 1;
  duel.seats = seats.data();
  duel.seat_count = seats.size();
  muster_config config{};
  config.server = server_.c_str();
  config.room = room_.c_str();
  config.role = MUSTER_ROLE_PLAYER;
  if (seat_ == Seat{0}) config.create = &duel;
  auto client = connect(config, game_);
  if (!client) return pass_on(client);
  client::Peer peer(
      std::move(*client), game_,
      {.computer = "builtin", .on_event = [this](const muster_event& event) { observe(event); }});

  const sim::Ally withdrawal{.with = static_cast<sim::SeatId>(1 - raw(seat_)), .offered = false};
  const Bytes probe = frontline::encode_order({.units = {}, .command = withdrawal});
  std::mt19937 random(raw(seat_));
  std::uniform_int_distribution<Duration::rep> interval(0, longest_probe_interval.count());
  for (Instant next_probe = read_clock(); !stop.stop_requested();) {
    if (peer.finished()) return tl::unexpected(peer.report().failure.value_or(Error{"the match is over"}));
    const Instant now = read_clock();
    if (now < next_probe) {
      peer.pump(std::chrono::ceil<std::chrono::milliseconds>(next_probe - now));
      continue;
    }
    next_probe = now + Duration(interval(random));
    if (!peer.report().first_tick) continue;
    if (const auto sequence = peer.submit(probe)) probes_.push_back({*sequence, now});
  }
  return {};
}

void Duellist::observe(const muster_event& event) {
  const std::scoped_lock lock(mutex_);
  if (event.type == MUSTER_EVENT_JOINED) tally_.joined = true;
  if (event.type != MUSTER_EVENT_FRAME) return;
  tally_.playing = true;
  for (; !probes_.empty() && probes_.front().sequence <= event.as.frame.last_order; probes_.pop_front()) {
    tally_.order_delay.add(read_clock() - probes_.front().submitted);
  }
}

}  // namespace muster::cli
