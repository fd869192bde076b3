#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "ai/brain/api/lua/api.hpp"

// `game.ai_profile`: the ruleset's profile, with a line for each type that a category's line stands for.
namespace muster::ai::brain {
namespace {

constexpr std::array<std::string_view, sim::level_count> difficulty_names{"easy", "medium", "hard"};
constexpr std::size_t max_profile_text = 65'536;

// A `plan` line if it has no type.
struct WrittenLine {
  const sim::ProfileLine* line;
  const sim::UnitType* type;

  bool is_weight() const { return line->kind == sim::ProfileLine::Kind::weight; }
  bool is_for_any() const { return line->levels == std::array{true, true, true}; }

  std::vector<std::string> words() const {
    if (type != nullptr && is_weight()) return {"weight", type->name, fmt::format("{}", line->value / 100.0)};
    if (type != nullptr) return {"limit", type->name, std::to_string(line->value)};
    if (is_for_any()) return {"plan", "any"};
    std::vector<std::string> plan{"plan"};
    for (std::size_t level = 0; level < sim::level_count; ++level) {
      if (line->levels[level]) plan.emplace_back(difficulty_names[level]);
    }
    return plan;
  }
};

std::vector<WrittenLine> written_lines(lua_State* lua) {
  const sim::Rules& rules = host(lua).rules();
  std::vector<WrittenLine> lines;
  for (const sim::ProfileLine& line : rules.computer.profile) {
    charge_for(lua, line.types.size() * call_charge);
    if (lines.empty() || lines.back().line->levels != line.levels) lines.push_back({&line, nullptr});
    for (const sim::UnitTypeId type : line.types) lines.push_back({&line, &rules[type]});
  }
  return lines;
}

void push_line(lua_State* lua, const WrittenLine& written, std::size_t number) {
  const std::vector<std::string> words = written.words();
  lua_newtable(lua);
  set(lua, "number", number);
  set(lua, "command", words[0]);
  lua_newtable(lua);
  for (const std::string& word : words) {
    push(lua, word);
    append(lua);
  }
  lua_setfield(lua, -2, "words");
  if (written.type == nullptr) {
    set(lua, "any", written.is_for_any());
    for (std::size_t level = 0; level < sim::level_count; ++level)
      set(lua, std::string(difficulty_names[level]).c_str(), written.line->levels[level]);
    return;
  }
  set(lua, "name", written.type->name);
  set(lua, "unit", true);
  if (written.is_weight()) {
    set(lua, "factor", static_cast<float>(written.line->value) / 100);
  } else {
    set(lua, "count", written.line->value);
  }
}

void push_lines(lua_State* lua, const std::vector<WrittenLine>& lines, auto wanted) {
  lua_newtable(lua);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (!wanted(lines[index])) continue;
    push_line(lua, lines[index], index + 1);
    append(lua);
  }
}

int profile_lines(lua_State* lua) {
  push_lines(lua, written_lines(lua), [](const WrittenLine& /*line*/) { return true; });
  return 1;
}

int profile_select(lua_State* lua) {
  const auto level = to_word(lua, 2, difficulty_names);
  if (!level) fail(lua, "select expects easy, medium or hard");
  const std::vector<WrittenLine> lines = written_lines(lua);
  lua_createtable(lua, 0, 2);
  for (const bool weights : {true, false}) {
    push_lines(lua, lines, [&](const WrittenLine& each) {
      return each.type != nullptr && each.line->levels[*level] && each.is_weight() == weights;
    });
    lua_setfield(lua, -2, weights ? "weights" : "limits");
  }
  return 1;
}

std::optional<std::string> profile_text(lua_State* lua) {
  std::string text;
  for (const WrittenLine& line : written_lines(lua)) {
    text += fmt::format("{}\n", fmt::join(line.words(), " "));
    if (text.size() > max_profile_text) return std::nullopt;
  }
  return text;
}

constexpr auto profile_getters = std::to_array<Getter>({
    {"lines", profile_lines},
    {"too_large", [](lua_State* lua) { return give(lua, !profile_text(lua)); }},
    {"text",
     [](lua_State* lua) {
       const auto text = profile_text(lua);
       return text ? give(lua, *text) : give_nil(lua);
     }},
});

}  // namespace

void push_profile(lua_State* lua) {
  const std::string& name = host(lua).seating.rules_name;
  lua_newtable(lua);
  set(lua, "name", name);
  set(lua, "path", fmt::format("rules/{}.yaml", name));
  set_functions(lua, {{"select", guarded<profile_select>}});
  make_object(lua, "a profile", profile_getters);
}

}  // namespace muster::ai::brain
