#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/frontline/content/files.hpp"
#include "games/frontline/content/yaml_section.hpp"
#include "games/frontline/mission/launch.hpp"
#include "games/frontline/v1/mission.pb.h"

namespace muster::frontline::campaign {

// Holds the names in a campaign's file against the missions and the ruleset. Each call notes its faults at
// that key of that section.
class CrossCheck {
 public:
  explicit CrossCheck(const ContentSource& source) : source_(&source) {}

  // These two come first.
  void rules(const Section& section, std::string_view key, const std::string& name);
  void crews(std::size_t count) { crews_ = count; }

  void loadout(const Section& section, const v1::Loadout& loadout) const;
  void weapon(const Section& section, const std::string& name) const;
  void mission(const Section& section, std::string_view key, const std::string& name);

 private:
  struct NamedCounter {
    std::string name;
    std::uint32_t number = 0;
    std::string mission;
  };

  // Empty if it suits the campaign.
  std::string fault_in_mission(const std::string& name);

  const ContentSource* source_;
  mission::KnownRulesets rulesets_;
  std::string rules_;
  std::optional<v1::Equipment> equipment_;
  std::size_t crews_ = 0;
  std::map<std::string, std::string> mission_faults_;
  std::vector<NamedCounter> counters_;
};

}  // namespace muster::frontline::campaign
