#include "server/admission.hpp"

#include <algorithm>

namespace muster::server {
namespace {

using lobby::refuse;
using protocol::Viewpoint;
using v1::Goodbye;

Viewpoint view_of_team(std::uint32_t team) {
  return {Viewpoint::Kind::team, team};
}

}  // namespace

void Admission::describe(v1::Joined& joined, const v1::MatchSettings& settings) const {
  if (!subscription.frames) {
    joined.set_feed(v1::FEED_RECORDS);
    if (subscription.view->kind == Viewpoint::Kind::team) joined.set_view_team(subscription.view->team);
  } else if (subscription.view) {
    joined.set_feed(v1::FEED_LOCKSTEP_WITH_ROUNDS);
  }
  joined.set_note(note);
  if (delayed) joined.set_delay_s(settings.watcher_delay_s());
}

bool is_official(const ServerOptions& options, const protocol::Fingerprint& key) {
  return std::ranges::count(options.casters, key) + std::ranges::count(options.referees, key) > 0;
}

lobby::Verdict<> check_feed_request(const v1::Join& request, const v1::MatchSettings& settings) {
  if (!v1::Feed_IsValid(request.feed())) return refuse(Goodbye::REASON_BAD_REQUEST, "the feed is unknown");
  if (request.feed() != v1::FEED_LOCKSTEP && !settings.game().empty())
    return refuse(Goodbye::REASON_BAD_REQUEST, "{} has no records; ask for the lockstep feed",
                  settings.game());
  if (request.has_team() &&
      std::ranges::count(settings.seats(), request.team(), &v1::SeatSettings::team) == 0)
    return refuse(Goodbye::REASON_BAD_REQUEST, "the match has no team {}", request.team());
  return {};
}

Admission decide_admission(const Context& context, const lobby::Room& room, const Session& session,
                           std::optional<Seat> seat, const v1::Join& request) {
  const v1::MatchSettings& settings = room.launch().settings();
  const std::uint32_t own_team = seat ? settings.seats(static_cast<int>(raw(*seat))).team() : 0;
  if (seat && settings.enforce_fog()) {
    const bool as_asked = request.feed() == v1::FEED_RECORDS && request.view_case() == v1::Join::VIEW_NOT_SET;
    return {{false, view_of_team(own_team)},
            false,
            as_asked ? "" : "the room enforces fog, so players follow their own team's records"};
  }

  const bool caster = is_official(context.options, session.key()) && !room.seat_of(session.key());
  Admission admission{{}, !seat && !caster && settings.watcher_delay_s() > 0};
  if (!settings.game().empty()) {
    if (request.has_held() && !request.match_id().empty()) admission.held = request.held();
    return admission;
  }
  const v1::Hello& hello = session.hello();
  const bool other_rules = !hello.game().empty() && hello.rules_version() != room.launch().rules_version();
  if (request.feed() != v1::FEED_RECORDS && !other_rules) {
    if (request.feed() == v1::FEED_LOCKSTEP_WITH_ROUNDS)
      admission.subscription.view = {Viewpoint::Kind::rounds};
    return admission;
  }

  admission.subscription = {false, Viewpoint{}};
  if (request.has_team()) {
    admission.subscription.view = view_of_team(request.team());
  } else if (seat && !request.everything()) {
    admission.subscription.view = view_of_team(own_team);
  }
  if (request.feed() != v1::FEED_RECORDS) {
    admission.note =
        fmt::format("the client simulates rules version {} and the match has {}, so it follows records",
                    hello.rules_version(), room.launch().rules_version());
  }
  return admission;
}

Result<> settle_watcher_delay(std::uint32_t least_s, v1::MatchSettings& settings) {
  if (settings.watcher_delay_s() > protocol::max_watcher_delay_s) {
    return fail("a watchers' delay of {} s is over the limit of {} s", settings.watcher_delay_s(),
                protocol::max_watcher_delay_s);
  }
  const std::uint32_t for_fog = settings.enforce_fog() ? protocol::least_watcher_delay_under_fog_s : 0;
  settings.set_watcher_delay_s(std::max({settings.watcher_delay_s(), least_s, for_fog}));
  return {};
}

}  // namespace muster::server
