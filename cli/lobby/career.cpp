// The verbs of `muster career`.
#include <span>
#include <utility>

#include <fmt/format.h>

#include "cli/lobby/career_text.hpp"
#include "cli/lobby/server_visit.hpp"
#include "cli/output_file.hpp"
#include "lobby/career_file.hpp"
#include "protocol/files.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

using CareerVerb = CareerOptions::Verb;

Json career_facts(const muster_career& career) {
  Json players = Json::array();
  for (const muster_career_player* player : std::span(career.players, career.player_count))
    players.push_back({{"key", text_or_null(player->key)},
                       {"name", text_or_null(player->name)},
                       {"invited", player->invited != 0}});
  return {{"id", career.id},
          {"name", career.name},
          {"campaign", career.campaign},
          {"fate", fate_name(career.fate)},
          {"next_mission", text_or_null(career.next_mission)},
          {"missions_played", career.missions_played},
          {"revision", career.revision},
          {"changed", utc_text(career.changed_at, "%Y-%m-%dT%H:%M:%SZ")},
          {"room", text_or_null(career.room)},
          {"in_mission", career.in_mission != 0},
          {"last_match_id", text_or_null(career.last_match_id)},
          {"places", career.places},
          {"players", std::move(players)}};
}

// Those that need the career as it is first.
Result<const muster_answer*> ask_knowing(ServerVisit& visit, const CareerOptions& options,
                                         const muster_career& career) {
  if (options.verb == CareerVerb::dismiss) {
    return key_of_player(career, options.object).and_then([&](const std::string& key) {
      return visit.ask(muster_career_dismiss, career.id, key.c_str());
    });
  }
  const std::string line = fmt::to_string(fmt::join(options.command, " "));
  return player_key(options.data_dir)
      .and_then([&](const std::string& key) { return hangar_command(line, career, key); })
      .and_then([&](const Bytes& command) {
        return visit.ask(muster_career_change, career.id, command.data(), command.size());
      });
}

Result<const muster_answer*> ask_as_told(ServerVisit& visit, const CareerOptions& options) {
  const char* const career = options.career.c_str();
  switch (options.verb) {
    case CareerVerb::list: return visit.ask(muster_career_list);
    case CareerVerb::accept: return visit.ask(muster_career_accept, options.object.c_str());
    case CareerVerb::enlist: return visit.ask(muster_career_enlist, career, options.object.c_str());
    case CareerVerb::leave: return visit.ask(muster_career_leave, career);
    case CareerVerb::export_file: return visit.ask(muster_career_export, career);
    case CareerVerb::import_file:
      return read_file(options.object, protocol::max_career_file_bytes).and_then([&](const Bytes& file) {
        return visit.ask(muster_career_import, file.data(), file.size());
      });
    case CareerVerb::begin: {
      const muster_new_career wish{sizeof(muster_new_career), options.campaign.c_str(), career,
                                   options.battle_set.c_str(), options.seed};
      return visit.ask(muster_career_begin, &wish);
    }
    case CareerVerb::show:
    case CareerVerb::hangar:
    case CareerVerb::dismiss: break;
  }
  auto shown = visit.ask(muster_career_show, career);
  const bool goes_on = options.verb == CareerVerb::dismiss || !options.command.empty();
  if (!shown || !goes_on || (*shown)->career->career == nullptr) return shown;
  return ask_knowing(visit, options, *(*shown)->career->career);
}

Result<Report> report_career(const CareerOptions& options, const muster_career_answer& answer) {
  if (answer.career == nullptr) return fail("the server's answer lacks the career");
  const muster_career& career = *answer.career;
  Json facts = career_facts(career);
  facts["invitation"] = answer.invitation;
  std::string text = career_line(career) + "\n";
  if (options.verb == CareerVerb::export_file) {
    const auto written = write_output(options.object, {"a career", lobby::career_magic},
                                      view_of(answer.file, answer.file_size));
    if (!written) return pass_on(written);
    facts["file"] = options.object;
    return report_either(options.json, std::move(facts),
                         text + fmt::format("Saved in {}.\n", printable(options.object)));
  }
  if (options.verb == CareerVerb::show || options.verb == CareerVerb::hangar ||
      options.verb == CareerVerb::begin) {
    const auto page = page_text(career, options.page);
    if (!page) return pass_on(page);
    facts["text"] = *page;
    text += "\n" + *page + "\n";
  }
  if (options.page == CareerPage::map && career.fate == MUSTER_FATE_ONGOING) {
    text += fmt::format("Play its next mission with:  muster join {} --create --career {} --lobby --ui\n",
                        options.server, career.id);
    text += invitation_text(answer.invitation, options.server);
  }
  return report_either(options.json, std::move(facts), text);
}

}  // namespace

Result<Report> run(const CareerOptions& options) {
  auto visit = ServerVisit::open(options, options.name);
  if (!visit) return pass_on(visit);
  const auto asked = ask_as_told(*visit, options);
  if (!asked) return pass_on(asked);
  const muster_career_answer& answer = *(*asked)->career;
  if (options.verb == CareerVerb::leave)
    return report_either(options.json, {{"left", options.career}}, "You have left the career.\n");
  if (options.verb != CareerVerb::list) return report_career(options, answer);
  const std::span careers(answer.careers, answer.career_count);
  Json listed = Json::array();
  for (const muster_career* career : careers) listed.push_back(career_facts(*career));
  return report_either(options.json, {{"careers", std::move(listed)}}, careers_table(careers));
}

}  // namespace muster::cli
