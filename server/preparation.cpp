#include "server/preparation.hpp"

#include <utility>

#include "lobby/terms.hpp"
#include "server/admission.hpp"

namespace muster::server {
namespace {

Result<> check_fits_room_state(const v1::Launch& launch) {
  if (launch.settings().ByteSizeLong() > protocol::max_settings_bytes)
    return fail("the match's settings are over the limit of {} bytes", protocol::max_settings_bytes);
  if (launch.briefing().size() > protocol::max_briefing_bytes)
    return fail("the match's briefing is over the limit of {} bytes", protocol::max_briefing_bytes);
  return {};
}

}  // namespace

Result<Preparation> prepare_proposal(const protocol::Game& game, std::uint32_t least_watcher_delay_s,
                                     const lobby::Proposal& proposal) {
  v1::MatchSettings settings = proposal.settings;
  Result<> sound = settle_watcher_delay(least_watcher_delay_s, settings);
  for (const v1::SeatSettings& seat : settings.seats())
    sound = sound.and_then([&] { return lobby::check_seat_data(seat.data()); });
  if (!sound) return pass_on(sound);

  const lobby::Career* const career = proposal.cast.career.get();
  const auto campaigns = career != nullptr ? game.campaigns() : nullptr;
  if (career != nullptr && !campaigns) return fail("a room of another game cannot have a career");
  auto launch =
      campaigns ? lobby::prepare_career(*campaigns, proposal.cast, settings) : game.prepare(settings);
  return launch.and_then(check_fits_room_state)
      .and_then([&] { return campaigns ? career->details(*campaigns) : Bytes(); })
      .map([&](Bytes details) { return Preparation{std::move(*launch), std::move(details)}; });
}

Preparation prepare_restart(Prelude prelude) {
  prelude.launch.mutable_settings()->clear_career();
  prelude.launch.clear_career_revision();
  v1::Launch launch = prelude.launch;
  return {.launch = std::move(launch), .prelude = std::move(prelude)};
}

}  // namespace muster::server
