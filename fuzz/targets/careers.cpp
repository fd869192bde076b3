#include "fuzz/targets/careers.hpp"

#include "fuzz/puppet.hpp"
#include "fuzz/quick_game.hpp"
#include "games/frontline/campaign/quartermaster.hpp"
#include "games/frontline/campaign/text.hpp"
#include "games/frontline/v1/campaign.pb.h"
#include "lobby/career_file.hpp"
#include "protocol/compression.hpp"
#include "protocol/content.hpp"
#include "protocol/wire.hpp"
#include "tests/support/results.hpp"

namespace muster::fuzz::of_careers {
namespace {

namespace campaign = frontline::campaign;

enum : std::uint32_t {
  state = 1,
  command = 2,
  typed_line = 3,
  result = 4,     // A MissionResult.
  file_body = 5,  // A CareerFile, which is given the state and its digest.
  details = 6,    // As a server might send them.
  next_mission = 7,
};

constexpr protocol::Place first_place{0};

void show(BytesView career_details) {
  for (const auto page :
       {campaign::map_text, campaign::hangar_text, campaign::market_text, campaign::debriefing_text})
    page(career_details);
}

void import_file(const protocol::Campaigns& campaigns, BytesView career, Bytes body) {
  body += field(4, protocol::compress(career));
  Bytes file(lobby::career_magic);
  append_little_endian(file, lobby::career_file_version);
  lobby::Career imported = lobby::Career::blank();
  lobby::import_career(file + protocol::digest_of(body) + body, "frontline", campaigns,
                       {native_identity(0).fingerprint(), "Ann"}, imported);
}

Result<Bytes> conclude(const protocol::Campaigns& campaigns, BytesView career, const Bytes& outcome) {
  campaign::result_text(outcome);
  v1::Ending ending;
  ending.set_reason(v1::Ending::REASON_DECIDED);
  ending.mutable_standing()->set_outcome(outcome);
  return campaigns.conclude(career, ending);
}

Bytes success_in(const Bytes& career) {
  const auto before = protocol::parse<frontline::v1::CareerState>(career).value();
  frontline::v1::MissionResult made;
  made.set_outcome(frontline::v1::MissionResult::OUTCOME_SUCCESS);
  made.set_grade(1);
  *made.mutable_counters() = before.counters();
  while (made.roster_size() < before.hangar().crews_size()) {
    auto& member = *made.add_roster();
    member.set_crew_health(80);
    member.set_condition(60);
  }
  made.mutable_roster(0)->set_seat(0);
  return made.SerializeAsString();
}

}  // namespace

void run_career(const Fields& input) {
  const protocol::Campaigns& campaigns = *quick_game().campaigns();
  Bytes career;
  Bytes shown;
  const auto keep = [&](const Result<Bytes>& changed) { career = changed.value_or(career); };
  const auto change = [&](const Bytes& bytes) { keep(campaigns.change(career, first_place, bytes)); };
  for (const Field& action : input) {
    switch (action.number) {
      case state: career = action.bytes; break;
      case command: change(action.bytes); break;
      case typed_line: campaign::parse_hangar_command(action.bytes, shown, first_place).map(change); break;
      case result: keep(conclude(campaigns, career, action.bytes)); break;
      case file_body: import_file(campaigns, career, action.bytes); break;
      case details:
        shown = action.bytes.empty() ? campaigns.details(career).value_or("") : action.bytes;
        show(shown);
        break;
      case next_mission:
        campaigns.prepare(career, skirmish_launch().settings(), std::array{first_place, protocol::Place{1}});
        break;
      default: break;
    }
  }
  campaigns.progress(career);
}

Seeds career_seeds() {
  const protocol::Campaigns& campaigns = *quick_game().campaigns();
  Bytes career = test::must(campaigns.begin({}));
  Seeds seeds{
      field(state, career) + field(next_mission, 1U),
      field(state, career) + field(file_body, field(1, "frontline") + field(2, "Winter") +
                                                  field(3, field(1, Bytes(64, 'a')) + field(2, "Ann")))};
  for (int mission = 0; mission < 3; ++mission) {
    const Bytes outcome = success_in(career);
    seeds.push_back(field(state, career) + field(result, outcome) + field(details, ""));
    career = test::must(campaign::visit_hangar(campaigns, test::must(conclude(campaigns, career, outcome))));
  }
  const Bytes shown = test::must(campaigns.details(career));
  const auto equipment = protocol::parse<frontline::v1::CareerDetails>(shown).value().equipment();
  const std::string& weapon = equipment.weapons(0).name();
  const std::string& chassis = equipment.chassis(0).name();
  Bytes lines;
  Bytes commands;
  for (const std::string& line :
       {"buy " + weapon, "mount 1 " + weapon + " for 2", "sell " + weapon, "order " + chassis,
        "cancel " + chassis, "chassis " + chassis, Bytes("repair"), Bytes("share 2")}) {
    lines += field(typed_line, line);
    commands += field(command, campaign::parse_hangar_command(line, shown, first_place).value_or(""));
  }
  seeds.push_back(field(details, shown) + lines);
  seeds.push_back(field(state, career) + commands + field(details, ""));
  return seeds;
}

}  // namespace muster::fuzz::of_careers
