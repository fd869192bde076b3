#include "server/relay/relay_desk.hpp"

#include <algorithm>

#include "protocol/terms.hpp"
#include "protocol/text.hpp"

namespace muster::server {
namespace {

void tell_of_finding(Session& session, const Jury::Finding& finding) {
  v1::ServerMessage message;
  v1::Disagreement& disagreement = *message.mutable_disagreement();
  disagreement.set_feed_number(raw(session.feed().id()));
  disagreement.set_tick(finding.tick);
  disagreement.set_checksum(raw(finding.vote.checksum));
  if (finding.outvoted) disagreement.set_agreed(raw(finding.other.checksum));
  session.send(message);
}

}  // namespace

RelayDesk::RelayDesk(Context& context, const lobby::Room& room, Audience& live, Audience& delayed,
                     Duration tick_interval)
    : context_(context),
      room_(room),
      live_(live),
      delayed_(delayed),
      tick_interval_(tick_interval),
      checksum_interval_(std::max(1U, room.settings().terms().checksum_interval())),
      past_(room.settings()),
      dumps_(context, room) {}

void RelayDesk::begin(std::uint32_t epoch, std::optional<RelayPast> past) {
  begun_ = true;
  epoch_ = epoch;
  if (past) past_ = std::move(*past);
  resumed_at_ = last_tick();
  last_feed_ = past_.saves.last_feed();
  next_recorded_save_ = past_.saves.last_tick() + ticks_in(save_interval);
}

Tick RelayDesk::ticks_in(Duration time) const {
  return protocol::ticks_near(time, Duration(room_.launch().tick_us()));
}

Tick RelayDesk::next_checked_tick() const {
  return (last_tick() / checksum_interval_ + 1) * checksum_interval_;
}

void RelayDesk::add(Session& session, std::optional<Seat> seat, const Admission& admission) {
  RelayFollower& follower = followers_[session.link()] = {&session, seat, admission.delayed, admission.held};
  if (seat) players_[*seat] = &follower;
}

void RelayDesk::remove(const Session& session) {
  errand_.give_up_on(session.link());
  std::erase_if(players_, [&](const auto& player) { return player.second->session == &session; });
  followers_.erase(session.link());
}

// Null for a watcher, for one who has no voice, and for a report that an earlier feed led to.
RelayFollower* RelayDesk::player_on_feed(const Session& session, std::uint32_t feed) {
  RelayFollower& follower = followers_.at(session.link());
  return follower.seat && !follower.wrong && session.feed().runs_as(FeedId{feed}) ? &follower : nullptr;
}

RelayFollower* RelayDesk::player_in(Seat seat) {
  const auto player = players_.find(seat);
  return player == players_.end() || player->second->session->feed().adrift() ? nullptr : player->second;
}

lobby::Verdict<> RelayDesk::take_report(const Session& session, const v1::ChecksumReport& report) {
  if (std::cmp_greater(report.checksums_size(), protocol::max_checksums_per_report)) {
    return lobby::refuse(v1::Goodbye::REASON_BAD_MESSAGE, "a report holds at most {} checksums",
                         protocol::max_checksums_per_report);
  }
  RelayFollower* const player = player_on_feed(session, report.feed_number());
  if (player == nullptr) return {};
  for (const v1::TickChecksum& entry : report.checksums()) {
    if (entry.tick() > player->fed_through) {
      return lobby::refuse(v1::Goodbye::REASON_BAD_MESSAGE,
                           "a checksum is reported for tick {}, whose frame has not been sent", entry.tick());
    }
    if (entry.tick() <= player->reported_through) continue;
    player->reported_through = entry.tick();
    jury_.vote(entry.tick(), {*player->seat, Checksum{entry.checksum()}});
  }
  return {};
}

lobby::Verdict<> RelayDesk::take_report(const Session& session, const v1::ResultReport& report) {
  const RelayFollower* const player = player_on_feed(session, report.feed_number());
  if (player == nullptr) return {};
  const v1::Standing& standing = report.standing();
  if (standing.outcome().size() > protocol::max_outcome_bytes) {
    return lobby::refuse(v1::Goodbye::REASON_BAD_MESSAGE, "a result's outcome is over the limit of {} bytes",
                         protocol::max_outcome_bytes);
  }
  if (standing.has_winner() &&
      std::ranges::count(room_.settings().seats(), standing.winner(), &v1::SeatSettings::team) == 0) {
    return lobby::refuse(v1::Goodbye::REASON_BAD_MESSAGE, "a result names team {}, which the match lacks",
                         standing.winner());
  }
  // One from before a restart may be of a tick that was taken back.
  if (standing.decided_at().tick() <= last_tick()) results_.vote(*player->seat, standing);
  return {};
}

std::optional<v1::Ending> RelayDesk::due_ending(Instant now, const Players& players) const {
  return results_.empty() ? std::nullopt : results_.ending(players.not_gone(now));
}

void RelayDesk::note_desync(Instant now, Session& session, const v1::Desync& desync) {
  RelayFollower& follower = followers_.at(session.link());
  if (!session.feed().runs_as(FeedId{desync.feed_number()})) return;
  if (desync.tick() != follower.began_at || follower.began_from == SaveId::launch) {
    (follower.delayed ? delayed_ : live_).note_desync(session, desync);
    if (!follower.wrong) mark_wrong(now, follower);
    return;
  }
  session.feed().cut_adrift();
  follower.refused.insert(follower.began_from);
  if (!follower.seat || !past_.saves.note_failure(follower.began_from, *follower.seat)) return;
  ++context_.statistics.saves_dropped;
  context_.log.warning(
      "save_dropped",
      {{"room", room_.name()}, {"tick", follower.began_at}, {"name", session.person()->name}});
}

void RelayDesk::receive_state(const Session& session, Bytes packed) {
  work([packed = std::move(packed)] { return Upload::unpack(packed); },
       [this, link = session.link(), name = session.person()->name](Instant now, Result<Upload> upload) {
         if (!upload) {
           errand_.give_up_on(link);
           context_.log.warning("upload_refused",
                                {{"room", room_.name()}, {"name", name}, {"reason", upload.error().message}});
         } else if (upload->kind == v1::StateRequest::KIND_DUMP) {
           dumps_.receive(link, std::move(*upload));
         } else {
           errand_.receive(now, link, std::move(*upload));
         }
       });
}

void RelayDesk::publish(Instant now, const v1::Frame& frame) {
  // The match has noted the same frame.
  static_cast<void>(past_.log.append(frame));
  ended_ = frame.has_ending();
  if (last_tick() % checksum_interval_ == 0) jury_.open_ballot(now, last_tick());
  errand_.note_frame(now, last_tick());
  for (auto& [link, follower] : followers_) {
    if (!follower.delayed) top_up(follower);
  }
  live_.send_round(now, last_tick(), ended_);
  past_.log.trim_to(context_.options.max_relay_log_bytes);
}

void RelayDesk::advance(Instant now, std::optional<Tick> shown) {
  if (!begun_ || now < next_round_) return;
  next_round_ = now + round_interval;
  const bool shows_more = std::exchange(shown_, shown) != shown;
  deliberate(now);
  dumps_.advance(now);
  for (auto& [link, follower] : followers_) serve(now, follower);
  if (shows_more && shown) delayed_.send_round(now, *shown, shown == last_tick());
  fetch_saves(now);
}

std::vector<Seat> RelayDesk::electorate(Instant now, Tick tick) const {
  std::vector<Seat> seats;
  for (const auto& [seat, player] : players_) {
    const Session& session = *player->session;
    const bool heard = !session.closed() && now - session.last_heard() < Players::max_silence_when_here;
    if (heard && !player->wrong && (session.feed().adrift() || player->began_at < tick))
      seats.push_back(seat);
  }
  return seats;
}

void RelayDesk::deliberate(Instant now) {
  const Jury::News news = jury_.deliberate(now, [&](Tick tick) { return electorate(now, tick); });
  agreed_.insert(agreed_.end(), news.agreed.begin(), news.agreed.end());
  if (!news.agreed.empty() && in_dispute_ && now >= next_dispute_ && !jury_.split() &&
      jury_.verdict_on(news.agreed.back().tick())->supporters > 1) {
    in_dispute_ = false;
    for (const auto& [seat, player] : players_) player->told_of_dispute = false;
  }
  for (const Jury::Finding& finding : news.findings) {
    RelayFollower* const player = player_in(finding.vote.seat);
    if (player == nullptr || player->wrong) continue;
    if (finding.outvoted) {
      outvote(now, finding, *player);
    } else {
      note_dispute(now, finding, *player);
    }
  }
}

void RelayDesk::outvote(Instant now, const Jury::Finding& finding, RelayFollower& player) {
  ++context_.statistics.desyncs;
  context_.log.warning("desync", {{"room", room_.name()},
                                  {"name", player.session->person()->name},
                                  {"tick", finding.tick},
                                  {"client_checksum", to_hex(finding.vote.checksum)},
                                  {"agreed_checksum", to_hex(finding.other.checksum)}});
  tell_of_finding(*player.session, finding);
  live_.set_desynced(*player.session, true);
  mark_wrong(now, player);
  open_case(now, finding, player);
}

void RelayDesk::note_dispute(Instant now, const Jury::Finding& finding, RelayFollower& player) {
  if (!std::exchange(player.told_of_dispute, true)) tell_of_finding(*player.session, finding);
  if (std::exchange(in_dispute_, true)) return;
  next_dispute_ = now + least_dispute_interval;
  ++context_.statistics.disputes;
  context_.log.warning("players_disagree", {{"room", room_.name()}, {"tick", finding.tick}});
  open_case(now, finding, player);
}

void RelayDesk::open_case(Instant now, const Jury::Finding& finding, RelayFollower& player) {
  RelayFollower* const other = player_in(finding.other.seat);
  if (other != nullptr && !ended_ && dumps_.open_case(now, finding, player, *other, next_checked_tick()))
    player.dumps_at = next_checked_tick();
}

void RelayDesk::mark_wrong(Instant now, RelayFollower& follower) {
  follower.wrong = true;
  // The save may be what led it astray.
  if (follower.began_from != SaveId::launch) follower.refused.insert(follower.began_from);
  if (now - follower.fed_since > 2 * max_repair_interval) follower.repair_interval = {};
  follower.next_repair = follower.fed_since + follower.repair_interval;
  follower.repair_interval = std::clamp<Duration>(2 * follower.repair_interval,
                                                  2 * Feed::min_snapshot_interval, max_repair_interval);
  if (!follower.seat) return;
  jury_.withdraw(*follower.seat);
  results_.withdraw(*follower.seat);
}

}  // namespace muster::server
