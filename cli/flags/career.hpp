#pragma once

#include "cli/flags/rooms.hpp"
#include "cli/lobby/career_options.hpp"
#include "games/frontline/campaign/text.hpp"

namespace muster::cli::flags {

class CareerVerbFlags {
 public:
  CareerVerbFlags(Verbs& verbs, CLI::App& family, CareerOptions::Verb verb, const std::string& name,
                  const std::string& help)
      : options(verbs.keep<CareerOptions>()), app(verbs.add(family, name, help, options, [&chosen = options] {
          check_server_flags(chosen);
          if (!chosen.name.empty()) require(check_name("name", chosen.name), "--name");
        })) {
    options.verb = verb;
    add_server_flags(app, options);
    note_json(app, options.json);
  }

  CareerVerbFlags& career() {
    app.add_option("career", options.career, "Its id or its name")->required()->type_name("CAREER");
    return *this;
  }

  CareerVerbFlags& object(const std::string& name, const std::string& help) {
    app.add_option(name, options.object, help)->required();
    return *this;
  }

  CareerVerbFlags& own_name() {
    app.add_option("--name", options.name, "Your name")->type_name("NAME");
    return *this;
  }

  CareerOptions& options;
  CLI::App& app;
};

inline void add_career(Verbs& verbs) {
  using Verb = CareerOptions::Verb;
  CLI::App& family = verbs.add_family("career", "Look after your campaigns on a server");
  const auto verb = [&](Verb which, const std::string& name, const std::string& help) {
    return CareerVerbFlags(verbs, family, which, name, help);
  };
  verb(Verb::list, "list", "List your careers");

  CareerVerbFlags begin = verb(Verb::begin, "new", "Begin a campaign").own_name();
  begin.app.add_option("career", begin.options.career, "What to call it [the campaign's title]")
      ->type_name("NAME");
  begin.app.add_option("--campaign", begin.options.campaign, "One that `muster rooms` lists [the usual one]")
      ->type_name("NAME");
  begin.app.add_option("--battle-set", begin.options.battle_set, "One of the campaign's [its first]")
      ->type_name("NAME");
  add_seed(begin.app, begin.options.seed)->description("Decides every random draw [drawn]");

  CareerVerbFlags show = verb(Verb::show, "show", "Show a career, and its invitation").career();
  static const std::map<std::string, CareerPage> pages{{"map", CareerPage::map},
                                                       {"hangar", CareerPage::hangar},
                                                       {"market", CareerPage::market},
                                                       {"debriefing", CareerPage::debriefing}};
  add_choice(show.app, "page", show.options.page, pages, "What to show of it [map]");

  CareerVerbFlags hangar =
      verb(Verb::hangar, "hangar", "Show the hangar, or refit, repair, buy or sell").career().own_name();
  hangar.options.page = CareerPage::hangar;
  hangar.app.add_option("command", hangar.options.command, "One of those below")->type_name("WORD");
  hangar.app.footer(std::string(frontline::campaign::hangar_help()));

  verb(Verb::accept, "accept", "Take a place in a friend's career")
      .object("invitation", "As `career show` gives it")
      .own_name();
  verb(Verb::enlist, "enlist", "Give a friend a place")
      .career()
      .object("key", "As their `muster key` gives it");
  verb(Verb::dismiss, "dismiss", "As its first player, free another's place")
      .career()
      .object("player", "A name or a key");
  verb(Verb::leave, "leave", "Give up your place; a career is gone when its last player has left").career();
  verb(Verb::export_file, "export", "Save a career in a file")
      .career()
      .object("file", "Such as ours.mcareer");
  verb(Verb::import_file, "import", "Make a new career from a file")
      .object("file", "One that `career export` wrote")
      .own_name();
}

}  // namespace muster::cli::flags
