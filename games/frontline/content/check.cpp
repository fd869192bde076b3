#include "games/frontline/content/check.hpp"

#include <algorithm>

#include "games/frontline/content/files.hpp"
#include "games/frontline/content/yaml_section.hpp"

namespace muster::frontline {
namespace {

// By a vote, so that one misspelt key does not turn a map into a ruleset.
std::optional<ContentKind> kind_of(const ContentText& file, Faults& faults) {
  const auto document = Document::parse(file, faults);
  if (!document) return std::nullopt;
  const auto votes = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::count_if(keys, [&](std::string_view key) { return document->has(key); });
  };
  const auto for_map = votes({"sectors", "starts", "army", "landforms", "metal"});
  const auto for_rules = votes({"extends", "units", "weapons", "computer", "gravity"});
  if (for_map + for_rules > 0) return for_map > for_rules ? ContentKind::map : ContentKind::rules;
  faults.add({file.origin, 1, "",
              "is neither a map, which has 'sectors', nor a ruleset, which has 'units' or 'extends'"});
  return std::nullopt;
}

}  // namespace

std::optional<ContentKind> kind_of(const ContentText& file) {
  Faults ignored;
  return kind_of(file, ignored);
}

std::string description_of(const ContentText& file) {
  Faults ignored;
  const auto document = Document::parse(file, ignored);
  if (!document) return {};
  const Section top({&*document, 1}, {"description"}, ignored);
  return top.has("description") ? top.text("description") : "";
}

ContentCheck check_content(std::span<const ContentText> files, const ContentLibrary& library,
                           const std::optional<sim::Rules>& rules) {
  ContentCheck check;
  for (const ContentText& file : files) {
    Faults faults;
    const auto kind = kind_of(file, faults);
    if (kind == ContentKind::rules) {
      read_rules(file, std::bind_front(&ContentLibrary::find, &library), faults);
      ++check.rulesets;
    } else if (kind == ContentKind::map && rules) {
      read_map(file, *rules, GroundChecks::run, faults);
      ++check.maps;
    }
    if (faults.full())
      check.faults.insert({file.origin, 0, "", fmt::format("stopped after {} faults", Faults::most)});
    check.faults.insert(faults.all().begin(), faults.all().end());
  }
  return check;
}

}  // namespace muster::frontline
