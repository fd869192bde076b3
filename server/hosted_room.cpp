#include "server/hosted_room.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "protocol/text.hpp"

namespace muster::server {

using v1::Goodbye;

HostedRoom::HostedRoom(Instant now, Context& context, RoomPlan plan, v1::Launch launch)
    : context_(context),
      plan_(std::move(plan)),
      lobby_(plan_.name, std::move(launch)),
      audience_(context, plan_.name, static_cast<std::size_t>(lobby_.launch().settings().seats_size())),
      tick_interval_(std::max(1LL, std::llround(lobby_.launch().tick_us() / context.options.speed))),
      last_occupied_(now) {}

lobby::Verdict<> HostedRoom::admit(Instant now, Session& session, const v1::Join& request) {
  const auto admission = lobby_.admit(*session.person(), request);
  if (!admission) {
    // Its creator was refused, so nobody is waiting for it.
    if (deserted() && phase_ == Phase::waiting) phase_ = Phase::ended;
    return pass_on(admission);
  }
  const std::optional<Seat> seat = *admission;
  audience_.add(session, seat);

  v1::ServerMessage message;
  v1::Joined& joined = *message.mutable_joined();
  joined.set_room(plan_.name);
  joined.set_open_seats(static_cast<std::uint32_t>(lobby_.open_seats().size()));
  if (seat) {
    joined.set_seat(raw(*seat));
    joined.set_last_order(audience_.last_order_of(*seat));
  }
  session.send(message);
  if (packed_launch_) session.send_bulk(packed_launch_->offer);
  context_.log.info("joined", {{"room", plan_.name},
                               {"name", session.person()->name},
                               {"seat", seat ? std::to_string(raw(*seat)) : "watcher"},
                               {"address", session.address()},
                               {"key", session.key().hex()}});
  advance(now);
  return {};
}

lobby::Verdict<> HostedRoom::send_content(Instant now, Session& session, const v1::ContentRequest& request) {
  if (!packed_launch_ || !session.note_content_request()) {
    return lobby::refuse(Goodbye::REASON_BAD_MESSAGE, "content is asked for once, after the launch");
  }
  const auto& wanted = request.files();
  const bool rising = std::ranges::adjacent_find(wanted, std::ranges::greater_equal{}) == wanted.end();
  if (!rising || (!wanted.empty() && *wanted.rbegin() >= packed_launch_->files.size())) {
    return lobby::refuse(Goodbye::REASON_BAD_MESSAGE,
                         "a content request must name files of the launch, in rising order");
  }
  for (const std::uint32_t file : wanted) session.send_bulk(packed_launch_->files[file]);
  context_.statistics.content_files_sent += static_cast<std::uint64_t>(wanted.size());
  advance(now);
  return {};
}

void HostedRoom::remove(Instant now, const Session& session) {
  last_occupied_ = now;
  // Once the match is launched, the seat stays with its key.
  const auto seat = audience_.remove(session);
  if (seat && phase_ == Phase::waiting) {
    lobby_.vacate(*seat);
    // Or they would command the units of whoever sits there next.
    audience_.forget_orders(*seat);
  }
  if (deserted() && phase_ == Phase::waiting) phase_ = Phase::ended;
}

void HostedRoom::stop(Instant now) {
  cut_short_ = v1::Ending::REASON_STOPPED;
  if (phase_ == Phase::waiting) call_off(server_stopping());
  if (phase_ == Phase::ended) phase_deadline_ = std::min(phase_deadline_, now + max_lingering_time_at_stop);
  advance(now);
}

void HostedRoom::advance(Instant now) {
  if (busy_) return;
  if (deserted() && !cut_short_ && now - last_occupied_ >= max_time_empty) {
    cut_short_ = v1::Ending::REASON_ABANDONED;
    // There is no match whose last frame would end it.
    if (phase_ == Phase::waiting) phase_ = Phase::ended;
  }
  if (phase_ == Phase::waiting && lobby_.open_seats().empty() &&
      audience_.watchers() >= plan_.awaited_watchers) {
    launch();
    return;
  }
  if (phase_ == Phase::loading) start_clock_when_loaded(now);
  if (phase_ == Phase::ended && now >= phase_deadline_) {
    const bool stopped = cut_short_ == v1::Ending::REASON_STOPPED;
    audience_.close_all(stopped ? server_stopping()
                                : lobby::Refusal{Goodbye::REASON_ROOM_CLOSED, "the match is over"});
  }

  if (match_ && now >= next_snapshot_at_ && audience_.wants_snapshot(now)) {
    take_snapshot();
  } else if (phase_ == Phase::running && tick_is_due(now)) {
    step(now);
  }
}

Instant HostedRoom::next_deadline() const {
  return phase_ == Phase::running && !busy_ && !settling_until_ ? clock_->due() : never;
}

// Runs the job on a worker, and hands what it returns to `done` on this thread.
template <class Job, class Done>
void HostedRoom::lend_match(Job job, Done done) {
  busy_ = true;
  auto outcome = std::make_shared<std::optional<decltype(job())>>();
  context_.workers.run([outcome, job = std::move(job)]() mutable { outcome->emplace(job()); },
                       [this, outcome, done = std::move(done)](Instant now) {
                         busy_ = false;
                         done(now, std::move(**outcome));
                         advance(now);
                       });
}

void HostedRoom::launch() {
  phase_ = Phase::launching;
  Recorder recorder;
  if (context_.options.recorder) {
    recorder = [this](v1::ReplayHeader header) {
      header.set_room(plan_.name);
      return context_.options.recorder(std::move(header));
    };
  }
  lend_match(
      [this, launch = lobby_.launch(), recorder = std::move(recorder)] {
        return Match::start(context_.game, launch, plan_.tick_limit, recorder)
            .map([&](std::unique_ptr<Match> match) {
              match_ = std::move(match);
              return protocol::pack_launch(launch);
            });
      },
      [this](Instant now, Result<protocol::PackedLaunch> packed) {
        if (!packed) {
          context_.log.error("launch_failed", {{"room", plan_.name}, {"reason", packed.error().message}});
          call_off({Goodbye::REASON_ROOM_CLOSED, packed.error().message});
          return;
        }
        phase_ = Phase::loading;
        phase_deadline_ = now + max_loading_time;
        packed_launch_ = std::move(*packed);
        audience_.send_to_all(packed_launch_->offer);
      });
}

void HostedRoom::take_snapshot() {
  last_feed_ = FeedId{raw(last_feed_) + 1};
  lend_match(
      [this, feed = last_feed_] {
        v1::Bulk bulk;
        *bulk.mutable_snapshot() = match_->snapshot(feed);
        return protocol::pack(bulk);
      },
      [this](Instant done_at, const protocol::PackedBulk& packed) {
        next_snapshot_at_ = done_at + min_snapshot_interval;
        audience_.send_snapshot(done_at, last_feed_, match_->simulation().tick(), packed);
      });
}

void HostedRoom::start_clock_when_loaded(Instant now) {
  if (!cut_short_ && now < phase_deadline_ && !audience_.loaded(plan_.awaited_watchers > 0)) return;
  phase_ = Phase::running;
  clock_.emplace(now, tick_interval_);
  ++context_.statistics.matches;
  const v1::MatchSettings& settings = lobby_.launch().settings();
  context_.log.info("match_started", {{"room", plan_.name},
                                      {"map", settings.map()},
                                      {"rules", settings.rules()},
                                      {"seed", settings.seed()},
                                      {"seats", settings.seats_size()}});
}

bool HostedRoom::tick_is_due(Instant now) {
  if (cut_short_) return true;
  if (now < clock_->due()) return false;
  if (!match_->due_ending()) return true;
  if (!settling_until_) settling_until_ = now + max_settling_time;
  return now >= *settling_until_ || audience_.players_settled(now, match_->simulation().tick());
}

void HostedRoom::step(Instant now) {
  const bool last = cut_short_ || settling_until_;
  const Instant done_by = last ? never : clock_->begin_tick(now);
  lend_match([this, orders = audience_.orders_for_frame(last),
              cut_short = cut_short_]() mutable { return match_->step(std::move(orders), cut_short); },
             [this, now, done_by](Instant done_at, const SealedFrame& sealed) {
               audience_.publish(done_at, sealed, tick_interval_);
               Statistics& statistics = context_.statistics;
               ++statistics.ticks;
               statistics.tick_time.add(done_at - now);
               if (done_at > done_by) ++statistics.late_ticks;
               if (sealed.frame.has_ending()) end(done_at, sealed);
             });
}

void HostedRoom::end(Instant now, const SealedFrame& last) {
  phase_ = Phase::ended;
  phase_deadline_ = now + (cut_short_ ? max_lingering_time_at_stop : max_lingering_time);
  const v1::Ending& ending = last.frame.ending();
  const v1::Standing& standing = ending.standing();
  context_.log.info("match_ended",
                    {{"room", plan_.name},
                     {"reason", protocol::name_of(ending)},
                     {"tick", last.tick},
                     {"checksum", to_hex(Checksum{last.frame.checksum()})},
                     {"winner", standing.has_winner() ? std::to_string(standing.winner()) : "none"}});
  if (plan_.on_ended) plan_.on_ended(now, last);
}

void HostedRoom::call_off(const lobby::Refusal& why) {
  phase_ = Phase::ended;
  audience_.close_all(why);
}

}  // namespace muster::server
