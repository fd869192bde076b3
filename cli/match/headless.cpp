#include "cli/match/headless.hpp"

#include <utility>

#include "games/frontline/simulation.hpp"
#include "lobby/room.hpp"
#include "replay/file_sink.hpp"
#include "server/data_directory.hpp"

namespace muster::cli {

Result<HeadlessMatch> HeadlessMatch::start(const LocalMatch& local, const HeadlessTerms& terms) {
  auto started =
      protocol::MatchState::launch(*local.game, local.launch).and_then([&](protocol::MatchState state) {
        return server::Match::start(*local.game, local.launch, std::move(state),
                                    {.tick_limit = terms.ticks, .saves_computers = terms.saves});
      });
  if (!started) return pass_on(started);
  HeadlessMatch match(std::move(*started));
  if (terms.shadow) {
    auto shadows = frontline::parse_brain(*terms.shadow).and_then([&](const frontline::BrainSpec& spec) {
      return frontline::Shadows::seat(*local.brains, spec, local.launch.settings(),
                                      frontline::world_of(match.simulation()));
    });
    if (!shadows) return pass_on(shadows);
    match.shadows_ = std::move(*shadows);
  }
  if (const auto begun = terms.record ? match.record_to(*terms.record, local.launch) : Result<>{}; !begun)
    return pass_on(begun);
  return match;
}

Result<> HeadlessMatch::record_to(const std::string& path, const v1::Launch& launch) {
  auto file = replay::create_file(path);
  if (!file) return pass_on(file);
  v1::ReplayHeader header = match_->header(launch);
  header.set_match_id(lobby::new_match_id());
  server::stamp(header);
  match_->record_to(std::move(*file), &header);
  match_->checkpoint();
  recorded_ = true;
  return {};
}

Result<> HeadlessMatch::step(bool cut_short) {
  last_ = match_->step({.cut_short = cut_short ? std::optional(v1::Ending::REASON_STOPPED) : std::nullopt},
                       [this](const v1::Frame& frame) {
                         if (shadows_) shadows_log_ = shadows_->follow(frame);
                       });
  if (recorded_) match_->record(last_.frame);
  return match_->replay_status();
}

std::optional<std::string> fault_of(const frontline::Shadows::Verdict& verdict) {
  if (verdict.stopped) return "the shadow was stopped: " + *verdict.stopped;
  if (verdict.first_difference) return "the shadow differs: " + verdict.first_difference->text();
  return std::nullopt;
}

}  // namespace muster::cli
