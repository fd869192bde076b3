#include <algorithm>
#include <sstream>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "games/frontline/campaign/hangar.hpp"
#include "games/frontline/campaign/stores.hpp"
#include "games/frontline/campaign/text.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"

namespace muster::frontline::campaign {
namespace {

using Words = std::vector<std::string>;

// By its number from 1, or its name.
Result<std::uint32_t> place_named(const v1::Hangar& hangar, const std::string& word) {
  for (int place = 0; place < hangar.crews_size(); ++place) {
    if (word == std::to_string(place + 1) || word == lower_case(hangar.crews(place).name()))
      return static_cast<std::uint32_t>(place);
  }
  return fail("there is no crew '{}'; give its name, or its number from 1 to {}", word, hangar.crews_size());
}

Result<v1::Loadout> with_mount(v1::Loadout loadout, const std::string& number, const std::string& weapon) {
  const auto mount = parse_number<std::uint16_t>(number);
  if (!mount || *mount == 0 || *mount > loadout.weapons_size())
    return fail("the machine's mounts are 1 to {}, and '{}' is none of them", loadout.weapons_size(), number);
  loadout.set_weapons(*mount - 1, weapon == no_weapon ? "" : weapon);
  return loadout;
}

Result<v1::Loadout> with_chassis(const v1::CareerDetails& details, const v1::Hangar::Crew& crew,
                                 const std::string& name) {
  const auto* chassis = mission::find_chassis(details.equipment(), name);
  if (chassis == nullptr) return fail("there is no chassis named '{}'", name);
  return moved_onto(*chassis, crew, details.hangar(), details.equipment());
}

Result<> fill_in(v1::HangarCommand& command, const Words& words, const v1::CareerDetails& details,
                 const v1::Hangar::Crew& crew) {
  const auto is = [&](std::string_view verb, std::size_t arguments) {
    return words.size() == arguments + 1 && words.front() == verb;
  };
  const auto refit = [&](v1::Loadout loadout) { *command.mutable_refit() = std::move(loadout); };
  if (is("mount", 2)) return with_mount(crew.loadout(), words[1], words[2]).map(refit);
  if (is("chassis", 1)) return with_chassis(details, crew, words[1]).map(refit);
  if (is("repair", 0)) {
    command.set_repair(true);
  } else if (is("share", 1)) {
    const auto share = parse_number<std::uint32_t>(words[1]);
    if (!share) return fail("a repair share is 0 to {}", max_repair_share);
    command.set_repair_share(*share);
  } else if (is("buy", 1)) {
    command.set_buy(words[1]);
  } else if (is("sell", 1)) {
    const auto& spares = details.hangar().spares();
    const bool is_spare = std::ranges::find(spares, words[1], &v1::Hangar::Chassis::name) != spares.end();
    *(is_spare ? command.mutable_sell_chassis() : command.mutable_sell()) = words[1];
  } else if (is("order", 1)) {
    command.set_order_chassis(words[1]);
  } else if (is("cancel", 1)) {
    command.set_cancel_chassis(words[1]);
  } else {
    return fail("the hangar's commands are:\n{}", trim(hangar_help()));
  }
  return {};
}

}  // namespace

Result<Bytes> parse_hangar_command(std::string_view line, BytesView details, protocol::Place place) {
  const auto career = protocol::parse<v1::CareerDetails>(details);
  if (!career) return fail("that is not a career of Frontline");
  std::istringstream typed(lower_case(line));
  Words words;
  for (std::string word; typed >> word;) words.push_back(printable(word, protocol::max_name_bytes));

  v1::HangarCommand command;
  if (const auto whose = std::ranges::find(words, "for"); whose != words.end()) {
    const auto named =
        place_named(career->hangar(), fmt::format("{}", fmt::join(whose + 1, words.end(), " ")));
    if (!named) return pass_on(named);
    command.set_place(*named);
    words.erase(whose, words.end());
  }
  const std::uint32_t subject = command.has_place() ? command.place() : static_cast<std::uint32_t>(place);
  if (std::cmp_greater_equal(subject, career->hangar().crews_size()))
    return fail("you have no crew in this career");
  return fill_in(command, words, *career, career->hangar().crews(static_cast<int>(subject))).map([&] {
    return command.SerializeAsString();
  });
}

std::string_view hangar_help() {
  return "mount N WEAPON|none [for CREW]  change what is on a mount\n"
         "chassis NAME [for CREW]         move into a spare chassis, with the weapons that fit\n"
         "repair [for CREW]               repair now, at the higher price\n"
         "share 0-3 [for CREW]            set the machine's weight in the repairs after a mission\n"
         "buy WEAPON                      into the armoury\n"
         "sell WEAPON|CHASSIS             from the armoury or the spares\n"
         "order CHASSIS                   pay for one to be built\n"
         "cancel CHASSIS                  take back the latest such order\n";
}

}  // namespace muster::frontline::campaign
