#include "server/hosted_room.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "protocol/text.hpp"

namespace muster::server {
namespace {

using v1::Goodbye;

constexpr std::size_t secret_bytes = 32;

std::size_t seat_count(const v1::Launch& launch) {
  return static_cast<std::size_t>(launch.settings().seats_size());
}

}  // namespace

lobby::Refusal server_stopping(bool will_resume) {
  if (will_resume)
    return {Goodbye::REASON_SERVER_RESTARTING, "the server has stopped; its matches resume when it is back"};
  return {Goodbye::REASON_SERVER_STOPPING, "the server is stopping"};
}

HostedRoom::HostedRoom(Instant now, Context& context, RoomPlan plan, lobby::Room room, Bytes secret,
                       const protocol::Ledger& ledger)
    : context_(context),
      plan_(std::move(plan)),
      lobby_(std::move(room)),
      secret_(std::move(secret)),
      tick_interval_(std::max(1LL, std::llround(lobby_.launch().tick_us() / context.options.speed))),
      delay_ticks_(watcher_delay_ticks(lobby_.launch())),
      history_(delay_ticks_ + ticks_in(history_s, lobby_.launch())),
      players_(now, context, plan_.name, settings(), ledger),
      live_(context, plan_.name, seat_count(lobby_.launch()), tick_interval_),
      delayed_(context, live_, lobby_.launch(), history_, secret_),
      desyncs_(context, lobby_, history_),
      last_occupied_(now) {}

HostedRoom::HostedRoom(Instant now, Context& context, const RoomPlan& plan, const v1::Launch& launch)
    : HostedRoom(now, context, plan, {plan.name, launch},
                 protocol::random_bytes(launch.settings().enforce_fog() ? secret_bytes : 0),
                 protocol::Ledger(seat_count(launch))) {}

HostedRoom::HostedRoom(Instant now, Context& context, const RoomPlan& plan, Unfinished match,
                       const protocol::Ledger& ledger)
    : HostedRoom(now, context, plan, {plan.name, match.remains.header.launch(), match.sidecar.match_id()},
                 match.sidecar.secret(), ledger) {
  epoch_ = match.sidecar.epoch() + 1;
  match.sidecar.set_epoch(epoch_);
  for (int seat = 0; seat < match.sidecar.seats_size(); ++seat) {
    if (const auto key = protocol::Fingerprint::parse(match.sidecar.seats(seat).key()))
      lobby_.restore(Seat{static_cast<std::uint32_t>(seat)}, *key);
  }
  history_.restore(std::move(match.remains.checkpoints), std::move(match.remains.frames));
  awaits_returns_until_ = now + max_lingering_time;
  phase_ = Phase::launching;
  phase_deadline_ = now;
  if (match.sidecar.resumed_at() == history_.last_tick() &&
      match.sidecar.resumptions_there() >= resumptions_of_a_suspect) {
    phase_deadline_ = std::max(now, context.next_suspects_turn);
    context.next_suspects_turn = phase_deadline_ + suspects_turn;
  }
  to_resume_ = std::move(match);
  resume_in_turn(now);
}

void HostedRoom::resume_in_turn(Instant now) {
  if (stopping_) {
    to_resume_.reset();
    call_off(server_stopping(true));
  } else if (now >= phase_deadline_) {
    phase_deadline_ = never;
    lend_match([this, match = *std::exchange(to_resume_, std::nullopt),
                excerpt = history_.excerpt_to(
                    history_.last_tick())] { return MatchRunner::resume(context_, match, excerpt); },
               &HostedRoom::begin_loading);
  }
}

bool HostedRoom::over_for_watchers(Instant now) const {
  return over() && (called_off_ || ended_at_ == never || shown_tick(now) == history_.last_tick());
}

bool HostedRoom::can_be_destroyed(Instant now) const {
  const bool idle = !busy_ && !delayed_.busy() && !desyncs_.busy();
  const bool awaited = !over_for_watchers(now) || now < std::min(awaits_returns_until_, phase_deadline_);
  return over() && idle && empty() && (stopping_ || !awaited);
}

void HostedRoom::retire() const {
  if (runner_ && !suspended_) runner_->release();
}

void HostedRoom::stop(Instant now) {
  stopping_ = true;
  if (!context_.options.resumes()) cut_short_ = v1::Ending::REASON_STOPPED;
  if (phase_ == Phase::waiting) call_off(server_stopping(context_.options.resumes()));
  if (phase_ == Phase::ended) phase_deadline_ = std::min(phase_deadline_, now + max_lingering_time_at_stop);
  advance(now);
}

void HostedRoom::advance(Instant now) {
  serve_delayed_watchers(now);
  if (to_resume_) resume_in_turn(now);
  if (busy_) return;
  if (deserted() && !cut_short_ && now - last_occupied_ >= max_time_empty) {
    cut_short_ = v1::Ending::REASON_ABANDONED;
    // There is no match whose last frame would end it.
    if (phase_ == Phase::waiting) phase_ = Phase::ended;
  }
  if (phase_ == Phase::waiting && lobby_.open_seats().empty() &&
      live_.watchers() + delayed_.audience().watchers() >= plan_.awaited_watchers) {
    launch();
    return;
  }
  if (stopping_ && !cut_short_ && runner_ && !over()) {
    suspend();
    return;
  }
  if (phase_ == Phase::loading) start_clock_when_loaded(now);
  if (phase_ == Phase::ended && now >= phase_deadline_) {
    call_off(stopping_ ? server_stopping(false)
                       : lobby::Refusal{Goodbye::REASON_ROOM_CLOSED, "the match is over"});
  }

  if (phase_ == Phase::running && tick_is_due(now)) {
    step(now);
  } else if (runner_ && live_.wants_snapshot(now)) {
    lend_match(
        [this, demand = live_.demand(now)] { return runner_->serve(demand); },
        [](HostedRoom& room, Instant done_at, const Supply& supply) { room.live_.deliver(done_at, supply); });
  }
}

Instant HostedRoom::next_deadline() const {
  return phase_ == Phase::running && !busy_ && !settling_until_ ? clock_->due() : never;
}

// Runs the job on a worker, and hands what it returns to `done` on this thread.
template <class Job, class Done>
void HostedRoom::lend_match(Job job, Done done) {
  busy_ = true;
  context_.workers.compute(std::move(job), [this, done = std::move(done)](Instant now, auto&& outcome) {
    busy_ = false;
    std::invoke(done, *this, now, std::forward<decltype(outcome)>(outcome));
    advance(now);
  });
}

void HostedRoom::launch() {
  phase_ = Phase::launching;
  lend_match([this] { return MatchRunner::begin(context_, lobby_, {plan_.tick_limit, secret_}); },
             &HostedRoom::begin_loading);
}

void HostedRoom::begin_loading(Instant now, Result<MatchRunner::Start> start) {
  const bool resumed = epoch_ > 0;
  if (!start) {
    const std::string& cause = start.error().message;
    context_.log.error(resumed ? "match_not_resumed" : "launch_failed",
                       {{"room", plan_.name}, {"reason", cause}});
    call_off({Goodbye::REASON_ROOM_CLOSED,
              resumed ? "the restarted server cannot resume the match: " + cause : cause});
    if (plan_.on_ended && resumed) plan_.on_ended(now, nullptr);
    return;
  }
  runner_ = std::move(start->runner);
  packed_launch_ = std::move(start->launch);
  history_.add(std::move(start->checkpoint));
  live_.offer_launch(*packed_launch_);
  phase_ = Phase::loading;
  phase_deadline_ = now + (resumed ? max_returning_time : max_loading_time);
  // The server died after the last frame, which some may not have got.
  if (runner_->match().state().ledger().ending) {
    linger(now);
    if (plan_.on_ended) plan_.on_ended(now, nullptr);
  }
}

void HostedRoom::start_clock_when_loaded(Instant now) {
  const bool ready = live_.loaded(plan_.awaited_watchers > 0) && (epoch_ == 0 || players_.all_back());
  if (!cut_short_ && now < phase_deadline_ && !ready) return;
  phase_ = Phase::running;
  clock_.emplace(now, tick_interval_);
  if (epoch_ > 0) {
    ++context_.statistics.matches_resumed;
    context_.log.info("match_resumed",
                      {{"room", plan_.name}, {"tick", history_.last_tick()}, {"epoch", epoch_}});
    return;
  }
  ++context_.statistics.matches;
  context_.log.info("match_started", {{"room", plan_.name},
                                      {"id", lobby_.match_id()},
                                      {"map", settings().map()},
                                      {"rules", settings().rules()},
                                      {"seed", settings().seed()},
                                      {"seats", settings().seats_size()}});
}

bool HostedRoom::tick_is_due(Instant now) {
  if (cut_short_) return true;
  if (now < clock_->due()) return false;
  if (!runner_->match().due_ending()) return true;
  if (!settling_until_) settling_until_ = now + max_settling_time;
  return now >= *settling_until_ || players_.settled(now, history_.last_tick());
}

void HostedRoom::step(Instant now) {
  const bool last = cut_short_ || settling_until_;
  const Instant done_by = last ? never : clock_->begin_tick(now);
  TickInput input = players_.input_for_tick(now, last);
  input.cut_short = cut_short_;
  lend_match([this, input = std::move(input)]() mutable { return runner_->step(std::move(input)); },
             [now, done_by](HostedRoom& room, Instant done_at, SealedFrame sealed) {
               Statistics& statistics = room.context_.statistics;
               ++statistics.ticks;
               statistics.tick_time.add(done_at - now);
               if (done_at > done_by) ++statistics.late_ticks;
               room.finish_tick(done_at, std::make_shared<const SealedFrame>(std::move(sealed)));
             });
}

// The frame leaves first. The replay, records and snapshots are made in the time before the next tick.
void HostedRoom::finish_tick(Instant now, const std::shared_ptr<const SealedFrame>& sealed) {
  players_.tell_of_refusals(*sealed);
  live_.publish(now, sealed->tick, sealed->frame);
  history_.add(SharedFrame(sealed, &sealed->frame));
  if (now >= next_lag_report_) {
    next_lag_report_ = now + lag_report_interval;
    if (const std::vector<v1::SeatLink> links = players_.links(sealed->tick, live_); !links.empty()) {
      for (const Audience::Member& member : live_.members()) member.session->send_seat_links(now, links);
    }
  }
  lend_match(
      [this, sealed, demand = live_.demand(now)] { return runner_->finish_tick(sealed->frame, demand); },
      [sealed](HostedRoom& room, Instant done_at, MatchRunner::Aftermath aftermath) {
        room.live_.deliver(done_at, aftermath.supply);
        room.players_.tell_of_logged_orders(aftermath.logged_orders);
        if (aftermath.checkpoint) room.history_.add(std::move(*aftermath.checkpoint));
        if (sealed->frame.has_ending()) room.end(done_at, *sealed);
      });
}

std::optional<Tick> HostedRoom::shown_tick(Instant now) const {
  // After the end the clock runs on for delayed watchers.
  const std::int64_t clock =
      history_.last_tick() + (now > ended_at_ ? (now - ended_at_) / tick_interval_ : 0);
  if (!packed_launch_ || clock < delay_ticks_) return std::nullopt;
  return static_cast<Tick>(std::min<std::int64_t>(clock - delay_ticks_, history_.last_tick()));
}

void HostedRoom::serve_delayed_watchers(Instant now) {
  const std::optional<Tick> shown = shown_tick(now);
  if (delay_ticks_ == 0 || !shown) return;
  // Even the launch waits, since its seed foretells what the computers will do.
  delayed_.audience().offer_launch(*packed_launch_);
  for (const lobby::ChatLine& line : chat_.release_to(*shown)) delayed_.audience().relay(line);
  if (history_.holds(*shown)) delayed_.advance(now, *shown);
}

void HostedRoom::suspend() {
  suspended_ = true;
  call_off(server_stopping(true));
  lend_match([this] { return runner_->suspend(); },
             [](HostedRoom& room, Instant, Tick tick) {
               room.context_.log.info("match_suspended", {{"room", room.plan_.name}, {"tick", tick}});
             });
}

void HostedRoom::end(Instant now, const SealedFrame& last) {
  linger(now);
  const v1::Ending& ending = last.frame.ending();
  const v1::Standing& standing = ending.standing();
  context_.log.info("match_ended",
                    {{"room", plan_.name},
                     {"reason", protocol::name_of(ending)},
                     {"tick", last.tick},
                     {"checksum", to_hex(Checksum{last.frame.checksum()})},
                     {"winner", standing.has_winner() ? std::to_string(standing.winner()) : "none"}});
  if (plan_.on_ended) plan_.on_ended(now, &last);
}

void HostedRoom::linger(Instant now) {
  phase_ = Phase::ended;
  ended_at_ = now;
  phase_deadline_ =
      now + (stopping_ ? max_lingering_time_at_stop : tick_interval_ * delay_ticks_ + max_lingering_time);
}

void HostedRoom::call_off(const lobby::Refusal& why) {
  phase_ = Phase::ended;
  if (!called_off_) called_off_ = why;
  live_.close_all(why);
  delayed_.audience().close_all(why);
}

}  // namespace muster::server
