#include <algorithm>
#include <map>

#include "games/frontline/content/rules_parts.hpp"
#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

constexpr std::size_t max_profile_lines = 4096;
constexpr Bounds any_weight{0, 1000};
constexpr Bounds any_limit{0, 100'000};

Names words_of(std::string_view line) {
  constexpr std::string_view blanks = " \t\r";
  Names words;
  for (line = trim(line.substr(0, line.find('#'))); !line.empty();) {
    const std::string_view word = line.substr(0, line.find_first_of(blanks));
    words.push_back(lower_case(printable(word, protocol::max_name_bytes)));
    line.remove_prefix(std::min(line.find_first_not_of(blanks, word.size()), line.size()));
  }
  return words;
}

// Turns the lines of one file's profile into ProfileLines.
class ProfileReader {
 public:
  ProfileReader(const std::vector<sim::UnitType>& types, std::vector<sim::ProfileLine>& profile)
      : profile_(&profile) {
    for (std::size_t id = 0; id < types.size(); ++id) {
      for (const std::string& category : types[id].categories) {
        auto& members = types_by_name_[category];
        const auto type = static_cast<sim::UnitTypeId>(id);
        if (members.empty() || members.back() != type) members.push_back(type);
      }
    }
    // A type's name hides a category's.
    for (std::size_t id = 0; id < types.size(); ++id) {
      types_by_name_[types[id].name] = {static_cast<sim::UnitTypeId>(id)};
    }
  }

  Result<> read(const Names& words) {
    if (words.empty()) return {};
    if (words[0] == "plan") return read_plan(words);
    if (words[0] == "weight") return read_figure(sim::ProfileLine::Kind::weight, words);
    if (words[0] == "limit") return read_figure(sim::ProfileLine::Kind::limit, words);
    return fail("a line cannot begin with '{}'; {}", words[0],
                suggestion(words[0], {"plan", "weight", "limit"}));
  }

 private:
  Result<> read_plan(const Names& words) {
    levels_.emplace();
    if (words.size() == 1) return fail("'plan' needs 'any' or some of easy, medium and hard");
    for (std::size_t at = 1; at < words.size(); ++at) {
      const auto* const level = std::ranges::find(sim::level_names, words[at]);
      if (level != sim::level_names.end()) {
        (*levels_)[static_cast<std::size_t>(level - sim::level_names.begin())] = true;
      } else if (words[at] != "any") {
        return fail("'{}' is not a level; {}", words[at], suggestion(words[at], as_names(sim::level_names)));
      } else if (at == 1) {
        levels_->fill(true);
      } else {
        return fail("'any' means every level only straight after 'plan'");
      }
    }
    return {};
  }

  Result<> read_figure(sim::ProfileLine::Kind kind, const Names& words) {
    if (!levels_) return fail("'{}' needs a 'plan' line above it", words[0]);
    if (words.size() != 3) return fail("expected '{} NAME NUMBER'", words[0]);
    const auto named = types_by_name_.find(words[1]);
    if (named == types_by_name_.end()) {
      Names names;
      for (const auto& [name, types] : types_by_name_) names.push_back(name);
      return fail("'{}' is neither a unit type nor a category; {}", words[1], suggestion(words[1], names));
    }
    const bool weight = kind == sim::ProfileLine::Kind::weight;
    const Bounds bounds = weight ? any_weight : any_limit;
    const auto number = Decimal::parse(words[2]);
    if (!number || !bounds.hold(*number) || (!weight && number->raw % Decimal::one != 0)) {
      return fail("expected a {}number from 0 to {}, found '{}'", weight ? "" : "whole ", bounds.most,
                  words[2]);
    }
    profile_->push_back(
        {*levels_, kind, named->second, static_cast<std::int32_t>(number->times(weight ? 100 : 1))});
    return {};
  }

  std::vector<sim::ProfileLine>* profile_;
  std::map<std::string, std::vector<sim::UnitTypeId>> types_by_name_;
  std::optional<std::array<bool, sim::level_count>> levels_;
};

void read_profile(const Section& layer, const std::vector<sim::UnitType>& types,
                  std::vector<sim::ProfileLine>& profile) {
  ProfileReader reader(types, profile);
  for (const Section::Line& line : layer.lines("profile")) {
    if (layer.has_said_enough()) return;
    if (const auto read = reader.read(words_of(line.text)); !read) {
      layer.fault("profile", read.error().message, line.number);
    }
    if (profile.size() > max_profile_lines) {
      layer.fault("profile", fmt::format("has over {} weights and limits", max_profile_lines), line.number);
      return;
    }
  }
}

}  // namespace

sim::ComputerRules read_computer(const Section& top, const std::vector<sim::UnitType>& types) {
  const Section section =
      top.child("computer", {"income_percent", "forces", "wave_size", "large_wing", "hold_time",
                             "withhold_builders", "run_squad_five", "baseless_wing_to_edge", "profile"});
  sim::ComputerRules rules;
  const Section income = section.child("income_percent", {"easy", "medium", "hard"});
  const Section forces = section.child("forces", {"easy", "medium", "hard"});
  for (std::size_t level = 0; level < sim::level_count; ++level) {
    rules.income_percent[level] = income.integer(sim::level_names[level], {0, 1000});
    rules.forces[level] =
        static_cast<std::uint8_t>(forces.integer(sim::level_names[level], {0, sim::forces_levels - 1}));
  }
  constexpr Bounds any_count{1, sim::max_units_per_order};
  rules.wave_size = section.integer("wave_size", any_count);
  rules.large_wing = section.integer("large_wing", any_count);
  rules.hold_tick = section.decimal("hold_time", any_interval, Decimal{}).ticks();
  rules.withhold_builders = section.integer("withhold_builders", {0, any_count.most});
  rules.run_squad_five = section.flag("run_squad_five");
  rules.baseless_wing_to_edge = section.flag("baseless_wing_to_edge");
  for (const Section& layer : section.each_giving("profile")) read_profile(layer, types, rules.profile);
  return rules;
}

}  // namespace muster::frontline
