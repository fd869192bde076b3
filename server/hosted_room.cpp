#include "server/hosted_room.hpp"

#include <algorithm>
#include <limits>

#include "lobby/terms.hpp"
#include "protocol/wire.hpp"
#include "server/games.hpp"

namespace muster::server {
namespace {

lobby::Room room_of(const std::string& name, const Unfinished& match) {
  lobby::Room room(name, match.remains.header.launch(), match.sidecar.match_id());
  for (int seat = 0; seat < match.sidecar.seats_size(); ++seat) {
    if (const auto key = protocol::Fingerprint::parse(match.sidecar.seats(seat).key()))
      room.restore(Seat{static_cast<std::uint32_t>(seat)}, *key);
  }
  return room;
}

v1::RoomMemory memory_in(const v1::Sidecar& sidecar, bool standing) {
  v1::RoomMemory memory = protocol::parse<v1::RoomMemory>(sidecar.room()).value_or(v1::RoomMemory{});
  *memory.mutable_options() = lobby::complete_options(memory.options()).value_or(v1::RoomOptions{});
  // Computers alone in a room of the operator's would play for ever, whether it is still wanted or not.
  memory.set_standing(standing || (memory.standing() && !memory.people().empty()));
  return memory;
}

}  // namespace

HostedRoom::HostedRoom(Instant now, Context& context, RoomPlan plan, Preparation preparation,
                       lobby::Cast cast, const v1::RoomMemory& memory)
    : context_(context),
      plan_(std::move(plan)),
      lobby_(now, *this, {plan_.name, std::move(preparation.launch)}, memory, std::move(cast)),
      career_(context, name(), room().match_id()),
      last_occupied_(now) {
  career_.take(lobby_.career(), std::move(preparation.career_details));
}

HostedRoom::HostedRoom(Instant now, Context& context, RoomPlan plan, Unfinished match,
                       const protocol::Ledger& ledger)
    : context_(context),
      plan_(std::move(plan)),
      lobby_(now, *this, room_of(plan_.name, match), memory_in(match.sidecar, plan_.standing)),
      career_(context, name(), room().match_id()),
      last_occupied_(now),
      awaits_returns_until_(now + max_lingering_time) {
  career_.resume(room().launch());
  // An ending in the replay stands even if this release cannot simulate the match.
  const replay::Remains& remains = match.remains;
  if (remains.ending && remains.ending->reason() != v1::Ending::REASON_NOT_RESUMABLE && has_career())
    note_result(*remains.ending,
                remains.checkpoints.front().tick() + static_cast<Tick>(remains.frames.size()));
  match_.emplace(now, context, static_cast<MatchListener&>(*this), room(), ledger, std::move(match));
  for (const std::optional<lobby::Person>& holder : room().holders()) {
    if (holder && lobby_.was_kicked(holder->key)) expel(holder->key, {});
  }
  lobby_.note_resumed();
  follow_lobby(now);
}

bool HostedRoom::can_be_destroyed(Instant now) const {
  const bool idle = !preparing_ && career_.idle() && (!match_ || match_->idle());
  const bool awaited = !over_for_watchers(now) || now < std::min(awaits_returns_until_, closes_at_);
  return over() && idle && guests_.empty() && (stopping_ || !awaited);
}

void HostedRoom::retire() const {
  if (match_) match_->retire();
}

void HostedRoom::advance(Instant now) {
  if (called_off_) return;
  lobby_.advance(now);
  if (has_career() && lobby_.attended()) last_attended_ = now;
  expire(now);
  const bool awaited = !match_ && plan_.awaited_watchers > 0 && guests_.watchers() < plan_.awaited_watchers;
  const bool settled = !catch_up(now) && requests_.empty() && !career_.busy();
  if (!match_ && !called_off_ && !awaited && settled && lobby_.start_is_due(now)) launch(now);
  follow_lobby(now);
  if (!match_) return;
  career_.follow();
  match_->advance(now);
  if (const auto shown = match_->watchers_delay() > Duration{} ? match_->shown_tick(now) : std::nullopt) {
    for (const lobby::ChatLine& line : chat_.release_to(*shown)) guests_.relay(line, true);
  }
}

void HostedRoom::launch(Instant now) {
  career_.begin_mission();
  reseat_guests();
  const protocol::Ledger ledger = prelude_ ? prelude_->ledger : protocol::Ledger(room().settings());
  kept_memory_ = lobby_.memory(now).SerializeAsString();
  MatchPlan plan{plan_.tick_limit, plan_.awaited_watchers, {}, kept_memory_};
  if (prelude_) plan.prelude = std::move(prelude_->frames);
  prelude_.reset();
  match_.emplace(now, context_, static_cast<MatchListener&>(*this), room(), ledger, std::move(plan));
  // Those who are delayed from now on have heard all this.
  chat_.release_to(std::numeric_limits<Tick>::max());
  for (auto& [link, guest] : guests_.all())
    match_->admit(now, *guest.session, guest.chatter.seat, brief(guest), false);
}

// Brings the lobby, the match and the guests into step with each other.
void HostedRoom::follow_lobby(Instant now) {
  if (match_) {
    lobby_.follow_match(now, match_->phase(), match_->loading_deadline());
    const bool awaits_players = has_career() && time_forsaken(now) >= max_time_unattended;
    match_->set_paused(lobby_.holds_the_clock() || awaits_players, lobby_.options().refuse_orders_in_pause());
    const std::size_t loaded = match_->players().count_loaded();
    if (std::exchange(seats_loaded_, loaded) != loaded) ++revision_;
  }
  const bool pause_to_note = lobby_.paused() && now >= next_pause_note_;
  if (pause_to_note) next_pause_note_ = now + pause_note_interval;
  if (std::exchange(followed_revision_, lobby_.revision()) != lobby_.revision() || pause_to_note) {
    if (!match_) {
      reseat_guests();
    } else if (Bytes memory = lobby_.memory(now).SerializeAsString(); memory != kept_memory_ && !over()) {
      match_->keep_room(kept_memory_ = std::move(memory));
    }
  }
  guests_.publish(now, lobby_, scene(now));
}

Guests::Scene HostedRoom::scene(Instant now) const {
  const bool seen_out = over_for_watchers(now);
  return {lobby_.revision() + career_.revision() + revision_ + (seen_out ? 1 : 0), reopened_, seen_out,
          career_.shown() ? &*career_.shown() : nullptr};
}

void HostedRoom::expire(Instant now) {
  if (now >= closes_at_) {
    on_called_off(
        parting_words_.value_or(lobby::Refusal{v1::Goodbye::REASON_ROOM_CLOSED, "the match is over"}));
  }
  if (!match_ && career_.gone())
    on_called_off({v1::Goodbye::REASON_ROOM_CLOSED, "the room's career is gone"});
  if (!guests_.empty() && !has_career()) return;
  const bool had_players =
      match_ && std::ranges::any_of(room().holders(), [](const auto& holder) { return holder.has_value(); });
  if (lobby_.standing() && !winding_down_ && !lobby_.paused() && !had_players) return;
  const bool long_empty = time_forsaken(now) >= context_.options.max_time_empty;
  if (match_) {
    if (long_empty) match_->cut_short(v1::Ending::REASON_ABANDONED);
  } else if (long_empty || (visited_ && guests_.empty() && !lobby_.awaits_somebody())) {
    on_called_off({v1::Goodbye::REASON_ROOM_CLOSED, "the room's people have gone"});
  }
}

// A watcher must not keep a career from its players.
Duration HostedRoom::time_forsaken(Instant now) const {
  return now - (has_career() ? last_attended_ : last_occupied_);
}

void HostedRoom::leave_by(Instant now, Duration time) {
  closes_at_ = std::min(closes_at_, now + time);
}

void HostedRoom::note_reopened(Instant now) {
  reopened_ = true;
  ++revision_;
  if (match_) leave_by(now, match_->watchers_delay() + max_lingering_time);
  guests_.publish(now, lobby_, scene(now));
}

void HostedRoom::note_new_referees(Instant now) {
  ++revision_;
  advance(now);
}

void HostedRoom::close(Instant now, const lobby::Refusal& why) {
  parting_words_ = why;
  if (!match_ || over()) {
    on_called_off(why);
    return;
  }
  proclaim(why.text);
  match_->cut_short(v1::Ending::REASON_STOPPED);
  advance(now);
}

void HostedRoom::wind_down(Instant now, const lobby::Refusal& why) {
  winding_down_ = true;
  if (!match_) on_called_off(why);
  if (match_ && over()) leave_by(now, match_->watchers_delay() + max_lingering_time);
}

void HostedRoom::stop(Instant now) {
  stopping_ = true;
  parting_words_ = server_stopping(false);
  if (!match_) on_called_off(server_stopping(context_.options.resumes()));
  if (over()) leave_by(now, max_lingering_time_at_stop);
  if (match_) match_->stop(now);
}

void HostedRoom::on_ended(Instant now, const SealedFrame* last) {
  const bool sociable = lobby_.options().start() == v1::RoomOptions::START_WHEN_READY && !winding_down_;
  leave_by(now, parting_words_
                    ? max_lingering_time_at_stop
                    : match_->watchers_delay() + (sociable ? max_time_to_rematch : max_lingering_time));
  if (const v1::Ending* ending = match_->ending()) note_result(*ending, match_->last_tick());
  if (!called_off_) follow_lobby(now);
  if (plan_.on_ended) plan_.on_ended(now, last);
}

void HostedRoom::note_result(const v1::Ending& ending, Tick ticks) {
  lobby::MatchResult result{room().match_id(), name(), room().settings(), {}, ticks, ending,
                            lobby_.unrated()};
  for (const std::optional<lobby::Person>& holder : room().holders())
    result.keys.push_back(holder ? std::optional(holder->key) : std::nullopt);
  if (!career_.conclude(result) && context_.options.registry != nullptr)
    context_.options.registry->note_result(std::move(result));
}

void HostedRoom::on_called_off(const lobby::Refusal& why) {
  if (!called_off_) called_off_ = why;
  // A suspended mission is resumed from the revision that it has now.
  if (!stopping_) career_.release();
  guests_.close_all(why);
}

bool HostedRoom::is_referee(const protocol::Fingerprint& key) const {
  return std::ranges::count(context_.options.referees, key) > 0;
}

std::optional<std::int32_t> HostedRoom::rating_of(const protocol::Fingerprint& key) const {
  const bool rated = context_.options.registry != nullptr && room().settings().game().empty();
  return rated ? context_.options.registry->rating_of(key) : std::nullopt;
}

void HostedRoom::surrender(Seat seat) {
  match_->players().order_for(seat, game_of(context_, room().launch()).surrender());
}

web::RoomListing HostedRoom::listing(Instant now) const {
  const bool seen_out = match_ && match_->ending() != nullptr && match_->over_for_watchers(now);
  // What a password keeps from a watcher, the replay routes must not give away.
  const bool guarded = (lobby_.has_password() || !context_.options.password.empty()) && !seen_out;
  auto launch = listed_launch_ ? listed_launch_ : std::make_shared<const v1::Launch>(room().launch());
  if (match_) listed_launch_ = launch;
  return {name(),
          room().match_id(),
          std::move(launch),
          room().open_seats().size(),
          guests_.watchers(),
          match_ && match_->launched(),
          seen_out,
          match_ && !guarded ? match_->shown_tick(now) : std::nullopt};
}

v1::RoomSummary HostedRoom::summary(Instant now) const {
  v1::RoomSummary summary;
  summary.set_name(name());
  summary.set_match_id(room().match_id());
  const bool delayed = match_ && match_->watchers_delay() > Duration{} && !over_for_watchers(now);
  summary.set_phase(delayed ? v1::PHASE_RUNNING : lobby_.phase());
  summary.set_game(room().settings().game());
  summary.set_rules_version(room().settings().terms().rules_version());
  summary.set_map(room().settings().map());
  summary.set_rules(room().settings().rules());
  summary.set_mission(room().settings().mission());
  summary.set_has_career(has_career());
  summary.set_seats(static_cast<std::uint32_t>(room().unscripted_seats()));
  summary.set_open_seats(static_cast<std::uint32_t>(room().open_seats().size()));
  summary.set_players(static_cast<std::uint32_t>(
      std::ranges::count_if(room().holders(), [](const auto& holder) { return holder.has_value(); })));
  summary.set_watchers(static_cast<std::uint32_t>(guests_.watchers()));
  summary.set_has_password(lobby_.has_password());
  summary.set_standing(lobby_.standing());
  return summary;
}

}  // namespace muster::server
