#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/frontline/content/decimal.hpp"
#include "protocol/result.hpp"
#include "sim/mission/mission.hpp"

// What a mission's `when` keys say.
namespace muster::frontline::mission {

// A counter, by its number, or one of three other things that a condition can ask about.
enum class Variable : std::uint32_t {
  node = 1,
  step = 2,
  time = 3,
  roll1 = 4,
  roll2 = 5,
  roll3 = 6,
  players = sim::counter_count,
  difficulty = players + 1,
  terrain = players + 2,
};
inline constexpr std::int32_t roll_sides = 12;
inline constexpr Bounds any_counter_value{-32'768, 32'767};

using CounterNames = std::map<std::string, std::uint32_t>;

// The value of every variable at a launch.
class Situation {
 public:
  std::int16_t& operator[](Variable variable) { return values_.at(sim::index_of(variable)); }
  std::int16_t operator[](Variable variable) const { return values_.at(sim::index_of(variable)); }

 private:
  std::array<std::int16_t, sim::index_of(Variable::terrain) + 1> values_{};
};

struct Comparison {
  enum class Relation : std::uint8_t { equal, unequal, less, at_least, greater, at_most };
  Variable variable{};
  Relation relation = Relation::unequal;
  std::int16_t value = 0;
};

struct Condition {
  // It holds if all the comparisons of one clause do. So by default it always holds.
  std::vector<std::vector<Comparison>> clauses{1};

  static Condition never() { return {.clauses = {}}; }
  static Result<Condition> parse(std::string_view text, const CounterNames& counters);

  bool holds(const Situation& situation) const;
};

std::optional<std::int16_t> parse_counter_value(std::string_view text);

// Whether a condition gives the word a meaning of its own, so that no counter can have it for a name.
bool is_reserved_in_conditions(std::string_view word);

// Tries the situations that these conditions can tell apart: all of them, or a fixed sample if there are very
// many. Of the first that is `wanted`, it gives the values in words, such as "players = 2 and roll1 = 0".
std::optional<std::string> find_situation(std::span<const Condition* const> conditions,
                                          const CounterNames& counters,
                                          const std::function<bool(const Situation&)>& wanted);

}  // namespace muster::frontline::mission
