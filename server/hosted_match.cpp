#include "server/hosted_match.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "protocol/terms.hpp"
#include "protocol/text.hpp"

namespace muster::server {
namespace {

using v1::Goodbye;

constexpr std::size_t secret_bytes = 32;
// A long pause gathers more than any computer player needs.
constexpr std::size_t max_chat_for_computers = 64;

Result<MatchRunner::Start> resume_relayed(const Context& context, const Unfinished& match,
                                          const Excerpt& excerpt, std::size_t max_log_bytes) {
  auto past =
      RelayPast::read(context.options.archive->replay_folder() / match.sidecar.replay_file(),
                      excerpt.checkpoint.tick + static_cast<Tick>(excerpt.frames.size()), max_log_bytes);
  if (!past) return pass_on(past);
  auto start = MatchRunner::resume(context, match, excerpt);
  if (start) start->past = std::move(*past);
  return start;
}

}  // namespace

lobby::Refusal server_stopping(bool will_resume) {
  if (will_resume)
    return {Goodbye::REASON_SERVER_RESTARTING, "the server has stopped; its matches resume when it is back"};
  return {Goodbye::REASON_SERVER_STOPPING, "the server is stopping"};
}

HostedMatch::HostedMatch(Instant now, Context& context, MatchListener& listener, const lobby::Room& room,
                         const protocol::Ledger& ledger, Bytes secret, std::size_t awaited_watchers)
    : context_(context),
      listener_(listener),
      room_(room),
      awaited_watchers_(awaited_watchers),
      secret_(std::move(secret)),
      tick_interval_(std::max(1LL, std::llround(room.launch().tick_us() / context.options.speed))),
      delay_ticks_(watcher_delay_ticks(room.launch())),
      history_(protocol::is_relayed(room.launch()) ? 0 : delay_ticks_ + ticks_in(history_s, room.launch())),
      players_(now, context, room.name(), room.launch(), ledger),
      live_(context, room.name(), room.launch(), tick_interval_),
      delayed_(context, live_, room.launch(), history_, secret_),
      desyncs_(context, room, history_) {
  if (protocol::is_relayed(room.launch()))
    relay_.emplace(context, room, live_, delayed_.audience(), tick_interval_);
}

HostedMatch::HostedMatch(Instant now, Context& context, MatchListener& listener, const lobby::Room& room,
                         const protocol::Ledger& ledger, MatchPlan plan)
    : HostedMatch(now, context, listener, room, ledger,
                  protocol::random_bytes(room.settings().enforce_fog() ? secret_bytes : 0),
                  plan.awaited_watchers) {
  lend_match(
      [this, plan = std::move(plan)] {
        auto start = MatchRunner::begin(context_, room_, {plan.tick_limit, secret_}, plan.prelude);
        if (start) start->runner->keep_room(plan.room_memory);
        return start;
      },
      &HostedMatch::begin_loading);
}

HostedMatch::HostedMatch(Instant now, Context& context, MatchListener& listener, const lobby::Room& room,
                         const protocol::Ledger& ledger, Unfinished match)
    : HostedMatch(now, context, listener, room, ledger, match.sidecar.secret(), 0) {
  epoch_ = match.sidecar.epoch() + 1;
  match.sidecar.set_epoch(epoch_);
  history_.restore(std::move(match.remains.checkpoints), std::move(match.remains.frames));
  resumes_at_ = now;
  if (match.sidecar.resumed_at() == history_.last_tick() &&
      match.sidecar.resumptions_there() >= resumptions_of_a_suspect) {
    resumes_at_ = std::max(now, context.next_suspects_turn);
    context.next_suspects_turn = resumes_at_ + suspects_turn;
  }
  to_resume_ = std::move(match);
  resume_in_turn(now);
}

void HostedMatch::resume_in_turn(Instant now) {
  if (stopping_) {
    to_resume_.reset();
    call_off(server_stopping(true));
  } else if (now >= resumes_at_) {
    lend_match(
        [this, match = *std::exchange(to_resume_, std::nullopt),
         excerpt = history_.excerpt_to(history_.last_tick()),
         max_log_bytes = context_.options.max_relay_log_bytes] {
          return relay_ ? resume_relayed(context_, match, excerpt, max_log_bytes)
                        : MatchRunner::resume(context_, match, excerpt);
        },
        &HostedMatch::begin_loading);
  }
}

v1::Phase HostedMatch::phase() const {
  if (phase_ == Phase::running) return v1::PHASE_RUNNING;
  return over() ? v1::PHASE_OVER : v1::PHASE_LOADING;
}

bool HostedMatch::over_for_watchers(Instant now) const {
  return over() && (!ending_ || shown_tick(now) == history_.last_tick());
}

// The sidecar goes last, so that a restarted server stores the result if this one did not.
void HostedMatch::retire() const {
  if (!runner_ || suspended_ || !context_.options.resumes()) return;
  const auto release = [archive = context_.options.archive, sidecar = runner_->sidecar()] {
    archive->release(sidecar);
  };
  if (lobby::Registry* registry = context_.options.registry) {
    registry->when_stored(release);
  } else {
    release();
  }
}

void HostedMatch::set_paused(bool paused, bool refuse_orders) {
  players_.refuse_orders(paused && refuse_orders);
  paused_ = paused;
  if (paused) clock_.reset();
}

void HostedMatch::pass_to_computers(const v1::Chat& chat) {
  if (chat_for_computers_.size() < max_chat_for_computers) chat_for_computers_.push_back(chat);
}

void HostedMatch::cut_short(EndReason reason) {
  if (!cut_short_) cut_short_ = reason;
}

void HostedMatch::stop(Instant now) {
  stopping_ = true;
  if (!context_.options.resumes()) cut_short_ = v1::Ending::REASON_STOPPED;
  advance(now);
}

void HostedMatch::advance(Instant now) {
  serve_delayed_watchers(now);
  if (relay_) relay_->advance(now, delay_ticks_ == 0 ? std::nullopt : shown_tick(now));
  if (to_resume_) resume_in_turn(now);
  if (busy_ || !runner_ || suspended_ || lend_for_chore()) return;
  if (stopping_ && !cut_short_ && !over()) {
    suspend();
    return;
  }
  if (phase_ == Phase::loading) start_clock_when_loaded(now);
  if (phase_ == Phase::running && paused_) report_lag(now);

  if (phase_ == Phase::running && tick_is_due(now)) {
    step(now);
  } else if (!relay_ && live_.wants_snapshot(now)) {
    lend_match([this, demand = live_.demand(now)] { return runner_->serve(demand); },
               [](HostedMatch& match, Instant done_at, const Supply& supply) {
                 match.live_.deliver(done_at, supply);
               });
  }
}

Instant HostedMatch::next_deadline() const {
  return phase_ == Phase::running && clock_ && !busy_ && !settling_until_ ? clock_->due() : never;
}

// Runs the job on a worker, and hands what it returns to `done` on this thread.
template <class Job, class Done>
void HostedMatch::lend_match(Job job, Done done) {
  busy_ = true;
  context_.workers.compute(std::move(job), [this, done = std::move(done)](Instant now, auto&& outcome) {
    busy_ = false;
    std::invoke(done, *this, now, std::forward<decltype(outcome)>(outcome));
    advance(now);
  });
}

// False if nothing waits to be written.
bool HostedMatch::lend_for_chore() {
  protocol::PackedBulk save = relay_ ? relay_->take_save_to_record() : nullptr;
  if (!save && !room_memory_) return false;
  lend_match(
      [this, save = std::move(save), memory = std::exchange(room_memory_, std::nullopt)] {
        if (save) runner_->record_save(*save);
        if (memory) runner_->keep_room(*memory);
        return true;
      },
      [](HostedMatch&, Instant, bool) {});
  return true;
}

void HostedMatch::begin_loading(Instant now, Result<MatchRunner::Start> start) {
  const bool resumed = epoch_ > 0;
  if (!start) {
    const std::string& cause = start.error().message;
    context_.log.error(resumed ? "match_not_resumed" : "launch_failed",
                       {{"room", room_.name()}, {"reason", cause}});
    call_off({Goodbye::REASON_ROOM_CLOSED,
              resumed ? "the restarted server cannot resume the match: " + cause : cause});
    if (resumed) listener_.on_ended(now, nullptr);
    return;
  }
  runner_ = std::move(start->runner);
  packed_launch_ = std::move(start->launch);
  history_.add(std::move(start->checkpoint));
  if (relay_) relay_->begin(epoch_, std::move(start->past));
  live_.offer_launch(*packed_launch_);
  phase_ = Phase::loading;
  loading_deadline_ = now + (resumed ? max_returning_time : context_.options.loading_time);
  // The server died after the last frame, which some may not have got.
  if (const auto& ending = runner_->match().state().ledger().ending) end(now, *ending, nullptr);
}

void HostedMatch::start_clock_when_loaded(Instant now) {
  const bool ready = live_.loaded(awaited_watchers_ > 0) && (epoch_ == 0 || players_.all_back());
  if (!cut_short_ && now < loading_deadline_ && !ready) return;
  phase_ = Phase::running;
  if (epoch_ > 0) {
    ++context_.statistics.matches_resumed;
    context_.log.info("match_resumed",
                      {{"room", room_.name()}, {"tick", history_.last_tick()}, {"epoch", epoch_}});
    return;
  }
  ++context_.statistics.matches;
  context_.log.info("match_started", {{"room", room_.name()},
                                      {"match_id", room_.match_id()},
                                      {"game", room_.launch().game()},
                                      {"map", room_.settings().map()},
                                      {"rules", room_.settings().rules()},
                                      {"seed", room_.settings().seed()},
                                      {"seats", room_.settings().seats_size()}});
}

bool HostedMatch::tick_is_due(Instant now) {
  if (cut_short_) return true;
  if (paused_) return false;
  if (!clock_) clock_.emplace(now, tick_interval_);
  if (now < clock_->due()) return false;
  if (!runner_->match().due_ending()) return true;
  if (!settling_until_) settling_until_ = now + max_settling_time;
  return now >= *settling_until_ || players_.settled(now, history_.last_tick());
}

void HostedMatch::step(Instant now) {
  const std::optional<v1::Ending> reported = relay_ ? relay_->due_ending(now, players_) : std::nullopt;
  if (reported) cut_short_ = reported->reason();
  const bool last = cut_short_ || settling_until_;
  const Instant done_by = last ? never : clock_->begin_tick(now);
  TickInput input = players_.input_for_tick(now, last);
  input.cut_short = cut_short_;
  if (reported) input.standing = reported->standing();
  if (relay_) input.agreed = relay_->take_agreed();
  input.chat = std::exchange(chat_for_computers_, {});
  lend_match([this, input = std::move(input)]() mutable { return runner_->step(std::move(input)); },
             [now, done_by](HostedMatch& match, Instant done_at, SealedFrame sealed) {
               Statistics& statistics = match.context_.statistics;
               ++statistics.ticks;
               statistics.tick_time.add(done_at - now);
               statistics.thinking_time += sealed.thinking_time;
               if (done_at > done_by) ++statistics.late_ticks;
               match.context_.load.note_tick(match.tick_interval_, done_at > done_by);
               match.finish_tick(done_at, std::make_shared<const SealedFrame>(std::move(sealed)));
             });
}

// The frame leaves first. The replay, records and snapshots are made in the time before the next tick.
void HostedMatch::finish_tick(Instant now, const std::shared_ptr<const SealedFrame>& sealed) {
  players_.tell_of_refusals(*sealed);
  if (relay_) {
    relay_->publish(now, sealed->frame);
  } else {
    live_.publish(now, sealed->tick, sealed->frame);
  }
  history_.add(SharedFrame(sealed, &sealed->frame));
  for (const v1::Chat& chat : sealed->chat) listener_.on_computer_chat(chat);
  report_lag(now);
  lend_match(
      [this, sealed, demand = relay_ ? Demand{} : live_.demand(now)] {
        return runner_->finish_tick(sealed->frame, demand);
      },
      [sealed](HostedMatch& match, Instant done_at, MatchRunner::Aftermath aftermath) {
        match.live_.deliver(done_at, aftermath.supply);
        match.players_.tell_of_logged_orders(aftermath.logged_orders);
        if (aftermath.checkpoint) match.history_.add(std::move(*aftermath.checkpoint));
        if (sealed->frame.has_ending()) match.end(done_at, sealed->frame.ending(), sealed.get());
      });
}

void HostedMatch::report_lag(Instant now) {
  if (now < next_lag_report_) return;
  next_lag_report_ = now + lag_report_interval;
  const std::vector<v1::SeatLink> links = players_.links(history_.last_tick(), live_);
  if (links.empty()) return;
  std::size_t stagger = ++lag_reports_;
  for (const Audience::Member& member : live_.members()) {
    const bool in_crowd = member.session->feed().batch_interval() > Duration{};
    if (!in_crowd || ++stagger % lag_reports_per_crowds_one == 0) member.session->send_seat_links(now, links);
    if (member.seat) context_.statistics.round_trip.add(member.session->round_trip());
  }
}

std::optional<Tick> HostedMatch::shown_tick(Instant now) const {
  // After the end the clock runs on for delayed watchers.
  const std::int64_t clock =
      history_.last_tick() + (now > ended_at_ ? (now - ended_at_) / tick_interval_ : 0);
  if (!packed_launch_ || clock < delay_ticks_) return std::nullopt;
  return static_cast<Tick>(std::min<std::int64_t>(clock - delay_ticks_, history_.last_tick()));
}

void HostedMatch::serve_delayed_watchers(Instant now) {
  const std::optional<Tick> shown = delay_ticks_ == 0 ? std::nullopt : shown_tick(now);
  if (!shown) return;
  // Even the launch waits, since its seed foretells what the computers will do.
  delayed_.audience().offer_launch(*packed_launch_);
  if (!relay_ && history_.holds(*shown)) delayed_.advance(now, *shown);
}

void HostedMatch::suspend() {
  suspended_ = true;
  call_off(server_stopping(true));
  lend_match([this] { return runner_->suspend(); },
             [](HostedMatch& match, Instant, Tick tick) {
               match.context_.log.info("match_suspended", {{"room", match.room_.name()}, {"tick", tick}});
             });
}

void HostedMatch::end(Instant now, const v1::Ending& ending, const SealedFrame* last) {
  phase_ = Phase::ended;
  ended_at_ = now;
  ending_ = ending;
  if (last != nullptr) {
    if (!last->fault.empty())
      context_.log.error("game_failed", {{"room", room_.name()}, {"reason", last->fault}});
    const v1::Standing& standing = ending.standing();
    context_.log.info(
        "match_ended",
        {{"room", room_.name()},
         {"reason", protocol::name_of(ending)},
         {"tick", last->tick},
         {"checksum", to_hex(Checksum{relay_ ? standing.decided_at().checksum() : last->frame.checksum()})},
         {"winner", standing.has_winner() ? std::to_string(standing.winner()) : "none"}});
  }
  listener_.on_ended(now, last);
}

void HostedMatch::call_off(const lobby::Refusal& why) {
  phase_ = Phase::ended;
  listener_.on_called_off(why);
}

}  // namespace muster::server
