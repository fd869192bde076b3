#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "cli/campaign/chosen.hpp"
#include "cli/match/headless.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/campaign/campaign.hpp"
#include "games/frontline/campaign/quartermaster.hpp"
#include "games/frontline/campaign/text.hpp"
#include "games/frontline/game.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/career.pb.h"
#include "protocol/wire.hpp"
#include "sim/scale.hpp"

namespace muster::cli {
namespace {

// For a mission that has no time limit, and that the computer cannot finish.
constexpr Tick longest_mission = 3600 * sim::ticks_per_second;

// One career, from its first mission to its ending.
class Playthrough {
 public:
  Playthrough(const CampaignPlayOptions& options, frontline::ContentLibrary library)
      : options_(options),
        game_(std::make_shared<frontline::Frontline>(std::move(library))),
        campaigns_(game_->campaigns()) {}

  Result<Report> play(const std::string& name) && {
    v1::NewCareer wish;
    wish.set_campaign(name);
    wish.set_battle_set(options_.choice.battle_set);
    wish.set_seed(options_.seed);
    if (const auto begun = take(campaigns_->begin(wish)); !begun) return pass_on(begun);
    report_.facts = {{"campaign", name},
                     {"battle_set", details_.battle_set()},
                     {"seed", options_.seed},
                     {"missions", Json::array()}};
    while (!details_.mission().empty() && report_.facts["missions"].size() < options_.missions) {
      if (const auto fought = fight(); !fought) {
        report_.failure = fought.error();
        break;
      }
    }
    log(frontline::campaign::map_text, details_.SerializeAsString());
    const auto progress = campaigns_->progress(career_);
    if (!progress) return pass_on(progress);
    const bool over = progress->fate() != v1::CareerProgress::FATE_ONGOING;
    const char* fate = progress->fate() == v1::CareerProgress::FATE_VICTORY ? "victory" : "defeat";
    report_.facts["fate"] = over ? fate : "ongoing";
    report_.facts["ending"] = over ? Json(details_.node()) : Json();
    report_.facts["credits"] = details_.hangar().credits();
    report_.facts["wingmates_lost"] = details_.hangar().recruits();
    return std::move(report_);
  }

 private:
  Result<> take(Result<Bytes> career) {
    if (!career) return pass_on(career);
    career_ = std::move(*career);
    return campaigns_->details(career_).map(
        [&](const Bytes& details) { protocol::parse_into(details_, details); });
  }

  void log(Result<std::string> (*text_of)(BytesView), BytesView bytes) const {
    if (options_.log) print(text_of(bytes).value_or("") + '\n');
  }

  Result<v1::Launch> prepare() const {
    const bool idle = std::ranges::any_of(
        options_.idle, [&](const std::string& name) { return lower_case(name) == details_.mission(); });
    v1::MatchSettings settings;
    std::vector<protocol::Place> places;
    for (std::uint32_t place = 0; place < options_.players; ++place) {
      settings.add_seats()->set_player(idle ? std::string(protocol::human_player)
                                            : "builtin:" + options_.level);
      places.push_back(protocol::Place{place});
    }
    return campaigns_->prepare(career_, settings, places);
  }

  Result<v1::Ending> run_match(v1::Launch launch) {
    HeadlessTerms terms{.ticks = longest_mission};
    if (options_.record) {
      terms.record = fmt::format("{}/{:02}-{}.mreplay", *options_.record,
                                 report_.facts["missions"].size() + 1, safe_file_name(details_.mission()));
    }
    auto match = HeadlessMatch::start({game_, std::move(launch), nullptr}, terms);
    if (!match) return pass_on(match);
    ProgressLine progress;
    while (!match->over()) {
      if (const auto written = match->step(interrupted()); !written) return pass_on(written);
      if (progress.due()) progress.show(match->last().tick, details_.mission());
    }
    const v1::Ending& ending = match->last().frame.ending();
    if (ending.reason() == v1::Ending::REASON_STOPPED) return fail("interrupted");
    if (ending.reason() != v1::Ending::REASON_DECIDED)
      return fail("'{}' was not decided in an hour of game time; give it a time_limit", details_.mission());
    return ending;
  }

  Result<> fight() {
    if (const auto visited = take(frontline::campaign::visit_hangar(*campaigns_, career_)); !visited)
      return visited;
    log(frontline::campaign::hangar_text, details_.SerializeAsString());
    auto launch = prepare();
    if (!launch) return pass_on(launch);
    log(frontline::campaign::briefing_text, launch->briefing());
    const auto ending = run_match(std::move(*launch));
    if (!ending) return pass_on(ending);
    if (const auto concluded = take(campaigns_->conclude(career_, *ending)); !concluded) return concluded;
    log(frontline::campaign::debriefing_text, details_.SerializeAsString());

    const frontline::v1::Encounter& fought = details_.debriefing().encounter();
    const bool won = fought.outcome() == frontline::v1::MissionResult::OUTCOME_SUCCESS;
    report_.facts["missions"].push_back({{"node", fought.node()},
                                         {"mission", fought.mission()},
                                         {"outcome", won ? "success" : "failure"},
                                         {"grade", fought.grade()},
                                         {"branch", fought.branch()},
                                         {"ticks", details_.debriefing().result().ticks()}});
    return {};
  }

  const CampaignPlayOptions& options_;
  std::shared_ptr<protocol::Game> game_;
  std::shared_ptr<const protocol::Campaigns> campaigns_;
  Bytes career_;
  frontline::v1::CareerDetails details_;
  Report report_;
};

}  // namespace

Result<Report> run(const CampaignPlayOptions& options) {
  catch_interrupts();
  auto chosen = choose_campaign(options.choice);
  if (!chosen) return pass_on(chosen);
  const auto read = frontline::campaign::read_campaign(chosen->file);
  if (!read) return pass_on(read);
  const std::set<std::string> missions = frontline::campaign::missions_of(*read);
  for (const std::string& name : options.idle) {
    if (missions.contains(lower_case(name))) continue;
    return fail("--idle: the campaign has no mission '{}'; {}", printable(name),
                frontline::suggestion(lower_case(name), {missions.begin(), missions.end()}));
  }
  if (options.record) {
    std::error_code error;
    std::filesystem::create_directories(*options.record, error);
    if (error) return fail("cannot make {}: {}", *options.record, error.message());
  }
  return Playthrough(options, std::move(chosen->library)).play(chosen->name);
}

}  // namespace muster::cli
