#include "games/frontline/mission/condition.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/format.h>

#include "games/frontline/content/faults.hpp"
#include "games/frontline/mission/launch.hpp"
#include "protocol/text.hpp"
#include "sim/math/random.hpp"

namespace muster::frontline::mission {
namespace {

using Relation = Comparison::Relation;

constexpr std::uint64_t max_situations_tried = 4096;
// In the order of Relation, where each is beside its opposite.
constexpr std::array<std::string_view, 6> relation_signs{"=", "!=", "<", ">=", ">", "<="};

struct VariableKind {
  std::string_view name;
  Variable variable;
  Bounds values;
  std::span<const std::string_view> words{};
};

constexpr std::array<VariableKind, 9> built_in_variables{{
    {"node", Variable::node, {0, any_counter_value.most}},
    {"step", Variable::step, {0, any_counter_value.most}},
    {"time", Variable::time, {0, 3}, sim::time_of_day_names},
    {"roll1", Variable::roll1, {0, roll_sides - 1}},
    {"roll2", Variable::roll2, {0, roll_sides - 1}},
    {"roll3", Variable::roll3, {0, roll_sides - 1}},
    {"players", Variable::players, {1, max_players}},
    {"difficulty", Variable::difficulty, {0, 3}, sim::difficulty_names},
    {"terrain", Variable::terrain, {0, 3}, sim::climate_names},
}};

std::vector<VariableKind> variables_with(const CounterNames& counters) {
  std::vector<VariableKind> all;
  for (const auto& [name, number] : counters) all.push_back({name, Variable{number}, any_counter_value});
  all.insert(all.end(), built_in_variables.begin(), built_in_variables.end());
  return all;
}

class ConditionParser {
 public:
  ConditionParser(std::string_view text, const CounterNames& counters)
      : rest_(trim(text)), variables_(variables_with(counters)) {}

  Result<Condition> parse() && {
    Condition condition;
    for (;;) {
      const auto comparison = read_comparison();
      if (!comparison) return pass_on(comparison);
      condition.clauses.back().push_back(*comparison);
      if (rest_.empty()) return condition;
      const std::string_view joint = take();
      if (joint == "or") {
        condition.clauses.emplace_back();
      } else if (joint != "and") {
        return fail("expected 'and', 'or' or a comparison such as '>=', found '{}'", joint);
      }
    }
  }

 private:
  // A run of signs, or of anything else but spaces.
  std::string_view peek() const {
    const std::size_t signs = rest_.find_first_not_of("<>=!");
    return rest_.substr(0, signs > 0 ? signs : rest_.find_first_of("<>=! "));
  }

  std::string_view take() {
    const std::string_view word = peek();
    rest_ = trim(rest_.substr(word.size()));
    return word;
  }

  static Result<std::int16_t> value_for(const VariableKind& kind, std::string_view word) {
    if (!kind.words.empty()) {
      const auto found = std::ranges::find(kind.words, word);
      if (found != kind.words.end()) return static_cast<std::int16_t>(found - kind.words.begin());
      return fail("'{}' is no value of {}; {}", word, kind.name,
                  suggestion(word, {kind.words.begin(), kind.words.end()}));
    }
    if (const auto value = parse_counter_value(word); value && kind.values.hold(Decimal::whole(*value)))
      return *value;
    return fail("{} is from {} to {}, and cannot be compared with '{}'", kind.name, kind.values.least,
                kind.values.most, word);
  }

  Result<Comparison> read_comparison() {
    const bool negated = peek() == "not";
    if (negated) take();
    const std::string_view name = take();
    if (name.empty()) return fail("expected a counter's name at the end");
    const auto kind = std::ranges::find(variables_, name, &VariableKind::name);
    if (kind == variables_.end()) {
      std::vector<std::string> names;
      names.reserve(variables_.size());
      for (const VariableKind& other : variables_) names.emplace_back(other.name);
      return fail("'{}' is not under 'counters'; {}", name, suggestion(name, names));
    }
    Comparison comparison{kind->variable};
    const auto* const sign = std::ranges::find(relation_signs, peek() == "==" ? "=" : peek());
    if (sign != relation_signs.end()) {
      take();
      const auto value = value_for(*kind, take());
      if (!value) return pass_on(value);
      comparison.relation = static_cast<Relation>(sign - relation_signs.begin());
      comparison.value = *value;
    }
    if (negated) comparison.relation = static_cast<Relation>(sim::index_of(comparison.relation) ^ 1U);
    return comparison;
  }

  std::string_view rest_;
  std::vector<VariableKind> variables_;
};

bool compares_true(const Comparison& comparison, std::int16_t value) {
  switch (comparison.relation) {
    case Relation::equal: return value == comparison.value;
    case Relation::unequal: return value != comparison.value;
    case Relation::less: return value < comparison.value;
    case Relation::at_least: return value >= comparison.value;
    case Relation::greater: return value > comparison.value;
    case Relation::at_most: return value <= comparison.value;
  }
  return false;
}

// A variable, and a value from each stretch within which no comparison changes its answer.
struct TellingValues {
  VariableKind kind;
  std::vector<std::int16_t> values{};

  void add_around(std::int32_t pivot) {
    for (const std::int32_t value : {pivot, pivot + 1, pivot - 1}) {
      if (kind.values.hold(Decimal::whole(value)) && std::ranges::count(values, value) == 0)
        values.push_back(static_cast<std::int16_t>(value));
    }
  }
};

std::vector<TellingValues> telling_values(std::span<const Condition* const> conditions,
                                          const CounterNames& counters) {
  std::map<Variable, std::set<std::int16_t>> pivots;
  for (const Condition* condition : conditions) {
    for (const auto& clause : condition->clauses) {
      for (const Comparison& comparison : clause) pivots[comparison.variable].insert(comparison.value);
    }
  }
  std::vector<TellingValues> all;
  for (const VariableKind& kind : variables_with(counters)) {
    if (!pivots.contains(kind.variable)) continue;
    all.push_back({kind});
    for (const std::int16_t pivot : pivots[kind.variable]) all.back().add_around(pivot);
  }
  return all;
}

std::string in_words(const Situation& situation, const std::vector<TellingValues>& variables) {
  std::vector<std::string> parts;
  for (const auto& [kind, values] : variables) {
    const std::int16_t value = situation[kind.variable];
    parts.push_back(kind.words.empty()
                        ? fmt::format("{} = {}", kind.name, value)
                        : fmt::format("{} = {}", kind.name, kind.words[static_cast<std::size_t>(value)]));
  }
  return fmt::format("{}", fmt::join(parts, " and "));
}

}  // namespace

std::optional<std::int16_t> parse_counter_value(std::string_view text) {
  std::int16_t value = 0;
  const char* const end = std::to_address(text.end());
  const auto parsed = std::from_chars(std::to_address(text.begin()), end, value);
  if (parsed.ec != std::errc{} || parsed.ptr != end) return std::nullopt;
  return value;
}

Result<Condition> Condition::parse(std::string_view text, const CounterNames& counters) {
  const std::string words = lower_case(text);
  if (words == "true") return Condition{};
  if (words == "false") return never();
  return ConditionParser(words, counters).parse();
}

bool Condition::holds(const Situation& situation) const {
  return std::ranges::any_of(clauses, [&](const std::vector<Comparison>& clause) {
    return std::ranges::all_of(
        clause, [&](const Comparison& one) { return compares_true(one, situation[one.variable]); });
  });
}

bool is_reserved_in_conditions(std::string_view word) {
  constexpr std::array<std::string_view, 5> keywords{"and", "or", "not", "true", "false"};
  return std::ranges::count(keywords, word) > 0 ||
         std::ranges::count(built_in_variables, word, &VariableKind::name) > 0;
}

std::optional<std::string> find_situation(std::span<const Condition* const> conditions,
                                          const CounterNames& counters,
                                          const std::function<bool(const Situation&)>& wanted) {
  const std::vector<TellingValues> variables = telling_values(conditions, counters);
  std::uint64_t count = 1;
  for (const TellingValues& one : variables)
    count = std::min(count * one.values.size(), max_situations_tried + 1);
  sim::Random sampler;
  Situation situation;
  for (std::uint64_t number = 0; number < count; ++number) {
    std::uint64_t digits = number;
    for (const auto& [kind, values] : variables) {
      if (count > max_situations_tried) digits = sampler.next();
      situation[kind.variable] = values[digits % values.size()];
      digits /= values.size();
    }
    if (wanted(situation)) return in_words(situation, variables);
  }
  return std::nullopt;
}

}  // namespace muster::frontline::mission
