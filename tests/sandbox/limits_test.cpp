#include <algorithm>
#include <chrono>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <pthread.h>

#include "ai/brain/sandbox/binding.hpp"
#include "tests/sandbox/script.hpp"

namespace muster::ai::brain {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Reason = Stop::Reason;

// Small, so that the tests are quick.
constexpr Limits tight{.memory = 4 << 20, .phase_instructions = 300'000, .tick_instructions = 10'000};

struct Escape {
  const char* name;
  Reason reason;
  const char* source;
  const char* message = "";

  // NOLINTNEXTLINE(readability-identifier-naming): Google Test's name.
  friend void PrintTo(const Escape& escape, std::ostream* out) { *out << escape.name; }
};

class Escapes : public testing::TestWithParam<Escape> {};

TEST_P(Escapes, AreStoppedAtTheirLine) {
  Script script{std::string("local huge = math.maxinteger;\n") + GetParam().source + " print('survived')",
                {.limits = tight}};
  const auto outcome = script.load();
  ASSERT_FALSE(outcome);
  EXPECT_EQ(outcome.error().reason, GetParam().reason) << outcome.error().message;
  EXPECT_THAT(outcome.error().message, StartsWith("brain.lua:2: "));
  EXPECT_THAT(outcome.error().message, HasSubstr(GetParam().message));
  EXPECT_THAT(outcome.error().traceback, HasSubstr("brain.lua:2: "));
  EXPECT_EQ(script.printed, "");
}

INSTANTIATE_TEST_SUITE_P(
    Sandbox, Escapes,
    testing::ValuesIn(std::vector<Escape>{
        {"loop", Reason::instructions, "while true do end", "load took more than its 300000 instructions"},
        {"pcall_in_a_loop", Reason::instructions,
         "while true do pcall(function() while true do end end) end"},
        {"errors_in_a_loop", Reason::instructions, "while true do pcall(error) end"},
        {"handler_after_the_hook", Reason::instructions,
         "local function spin() while true do end end xpcall(spin, spin)"},
        {"handler_after_an_error", Reason::instructions, "xpcall(error, function() while true do end end)"},
        {"comparator", Reason::instructions, "pcall(table.sort, {1, 2}, function() while true do end end)"},
        {"close", Reason::instructions,
         "local function spin() while true do end end local x <close> = setmetatable({}, {__close = spin}) "
         "spin()"},
        {"coroutine", Reason::error, "coroutine.wrap(print)()", "'coroutine'"},
        {"finaliser", Reason::error, "setmetatable({}, {__gc = print})", "cannot use __gc"},
        {"weak_table", Reason::error, "setmetatable({}, {__mode = 'k'})", "cannot use __mode"},
        {"weakened_later", Reason::error, "getmetatable(setmetatable({}, {})).__mode = 'k'",
         "cannot use __mode"},
        {"weakened_raw", Reason::error, "rawset(getmetatable(setmetatable({}, {})), '__mode', 'k')",
         "cannot use __mode"},
        {"guard_removed", Reason::error, "setmetatable(getmetatable(setmetatable({}, {})), nil)",
         "protected"},
        {"backtracking_find", Reason::instructions,
         "pcall(string.find, ('a'):rep(40), ('a*'):rep(20) .. 'b')"},
        {"backtracking_method", Reason::instructions,
         "string = nil; ('a'):rep(40):match(('a-'):rep(20) .. 'b')"},
        {"backtracking_gsub", Reason::instructions, "('a'):rep(40):gsub(('a?'):rep(40) .. 'b', '')"},
        {"backtracking_gmatch", Reason::instructions, "for _ in ('('):rep(60000):gmatch('%b()') do end"},
        {"plain_find", Reason::instructions, "('a'):rep(60000):find(('a'):rep(30000) .. 'b', 1, true)"},
        {"long_rep", Reason::long_string, "pcall(string.rep, 'x', huge)"},
        {"long_separator", Reason::long_string, "pcall(string.rep, '', huge, 'x')"},
        {"long_concat", Reason::long_string, "local s = 'x' while true do s = s .. s end", "131072 bytes"},
        {"long_join", Reason::long_string, "local s = ('x'):rep(40000) pcall(table.concat, {s, s})"},
        {"long_gsub", Reason::long_string, "pcall(string.gsub, ('x'):rep(40000), '.+', '%0%0')"},
        {"many_strings", Reason::instructions, "local s = ('x'):rep(60000) for i = 1, 1000 do s:upper() end"},
        {"long_move", Reason::error, "table.move({}, 1, huge - 1, 2)", "longer than the limit"},
        {"many_moves", Reason::instructions, "for i = 1, 10 do table.move({}, 1, 100000, 2) end"},
        {"false_length_insert", Reason::error,
         "table.insert(setmetatable({}, {__len = function() return huge - 1 end}), 1, 0)",
         "longer than the limit"},
        {"false_length_remove", Reason::error,
         "table.remove(setmetatable({}, {__len = function() return huge - 1 end}), 1)",
         "longer than the limit"},
        {"false_length_sort", Reason::error,
         "table.sort(setmetatable({}, {__len = function() return 1 << 30 end}))", "longer than the limit"},
        {"sparse_length", Reason::error,
         "local t = {} for i = 45, 0, -1 do t[1 << i] = 0 end table.insert(t, 1, 0)",
         "longer than the limit"},
        {"long_range_concat", Reason::error, "table.concat({}, '', -huge, huge)", "longer than the limit"},
        {"long_unpack", Reason::error, "table.unpack({}, 1, huge)", "too many results"},
        {"many_unpacks", Reason::instructions, "for i = 1, 10 do table.unpack({}, 1, 50000) end"},
        {"quadratic_next", Reason::instructions,
         "local t = {} for i = 1, 1000 do t[i] = i end for _ in next, t do end"},
        {"hoarding", Reason::memory, "local s, t = ('x'):rep(9000), {} for i = 1, huge do t[i] = s .. i end",
         "4 MiB"},
        {"hoarding_under_pcall", Reason::memory,
         "local t = {} while true do pcall(function() while true do t = {t, {}, {}, {}} end end) end"},
        {"one_huge_allocation", Reason::memory, "pcall(table.unpack, {}, 1, 900000)"},
        {"endless_recursion", Reason::memory, "local function f() return 1 + f() end f()"},
        {"binary_chunk", Reason::error, "load(string.dump(print))", "'dump'"},
        {"error_object", Reason::error,
         "error(setmetatable({}, {__tostring = function() while true do end end}))", "a table was raised"},
        {"error_without_a_place", Reason::error, "error('two\\nlines \\255', 0)", "two lines ?"},
    }),
    [](const auto& test) { return test.param.name; });

TEST(SandboxLimits, NothingLeadsOut) {
  EXPECT_EQ(
      Script{R"(
    local names = {}
    for name in pairs(_G) do names[#names + 1] = name end
    print(table.concat(names, " "))
    print(string.dump, string.pack, ("").dump, getmetatable(fixed(1)), getmetatable(f32(1))))"}
          .result(),
      "_G _VERSION assert brain error f32 fixed geometry getmetatable ipairs math next pairs pcall print "
      "rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring type utf8 "
      "warn "
      "xpcall\nnil\tnil\tnil\tfalse\tfalse");
}

TEST(SandboxLimits, RepeatingNothingIsFree) {
  EXPECT_EQ(Script("print(#string.rep('', math.maxinteger))", {.limits = tight}).result(), "0");
}

TEST(SandboxLimits, AFinaliserAddedLaterNeverRuns) {
  Script script{
      "local t = setmetatable({}, {}) local mt = {} setmetatable(t, mt) mt.__gc = function() while true do "
      "end end"};
  EXPECT_TRUE(script.load());
}

TEST(SandboxLimits, GarbageDoesNotCountAgainstMemory) {
  Profile profile;
  Script script{R"(
    local s, kept = ('x'):rep(10000), {}
    for i = 1, 300 do kept[i] = s .. i end
    for i = 1, 3000 do local garbage = s .. i end)",
                {.profile = &profile, .limits = {.memory = 4 << 20}}};
  EXPECT_EQ(script.result(), "");
  EXPECT_GT(profile.peak_memory, 4U << 20U);
  EXPECT_LT(profile.peak_memory, 5U << 20U);
}

TEST(SandboxLimits, TheWatchdogStopsWorkThatNoCountSees) {
  using namespace std::chrono_literals;
  const char* source =
      "local a, b = ('\\0'):rep(60000), ('\\0'):rep(60001) function turn() while a < b do end end";
  Script script{source, {.limits = {.banked_time = 20ms}}};
  ASSERT_TRUE(script.load());
  const auto outcome = script.turn(1);
  ASSERT_FALSE(outcome);
  EXPECT_EQ(outcome.error().reason, Reason::time);
  EXPECT_EQ(outcome.error().message, "brain.lua:1: the turn took too much processor time");
}

TEST(SandboxLimits, TheBankHoldsThirtyTicks) {
  const char* source = "function turn() for i = 1, 200000 do end end";
  Script patient{source, {.limits = tight}};
  ASSERT_TRUE(patient.load());
  for (std::int64_t tick = 1; tick < 200; tick += 21) ASSERT_TRUE(patient.turn(tick)) << tick;

  Script hasty{source, {.limits = tight}};
  ASSERT_TRUE(hasty.load());
  ASSERT_TRUE(hasty.turn(1000));
  const auto outcome = hasty.turn(1005);
  ASSERT_FALSE(outcome);
  EXPECT_THAT(outcome.error().message, HasSubstr("instructions in the bank, which gains 10000 a tick"));
  EXPECT_EQ(hasty.turn(2000).error().message, outcome.error().message);
}

TEST(SandboxLimits, PrintingIsBoundedForEachTurn) {
  Script script{"function turn() for i = 1, 1000 do print(i) end end"};
  ASSERT_TRUE(script.load() && script.turn(1) && script.turn(2));
  EXPECT_EQ(std::ranges::count(script.printed, '\n') + 1, 2 * 257);
  EXPECT_THAT(script.printed, HasSubstr("256\n(the rest of what was printed in this turn is left out)\n1\n"));
}

TEST(SandboxLimits, TheWatchdogSeesARangeThatLiesBehindManyMetatables) {
  for (const std::string call : {"table.move(t, 1, 4000000, 1, {})", "table.unpack(t, 1, 900000)"}) {
    Script script{"local t = {} for i = 1, 1990 do t = setmetatable({}, {__index = t}) end " + call,
                  {.limits = {.phase_time = std::chrono::milliseconds(20)}}};
    const auto outcome = script.load();
    ASSERT_FALSE(outcome) << call;
    EXPECT_EQ(outcome.error().reason, Reason::time) << outcome.error().message;
  }
}

int thrower(lua_State* /*lua*/) {
  throw std::out_of_range("no such unit");
}

TEST(SandboxLimits, AnExceptionOfTheHostIsAnErrorOfTheScript) {
  Script script{"print(pcall(host))\nhost()"};
  ASSERT_TRUE(
      script.sandbox.run_phase("load", [](lua_State* lua) { lua_register(lua, "host", guarded<thrower>); }));
  EXPECT_EQ(script.result(), "false\tno such unitbrain.lua:2: no such unit");
}

TEST(SandboxLimits, TheTracebackGoesThroughModules) {
  Script script{"local deep = require 'deep'\ndeep.dig()",
                {},
                {{"lua/deep.lua", "return { dig = function()\nreturn nil + 1 end }"}}};
  const auto outcome = script.load();
  ASSERT_FALSE(outcome);
  EXPECT_EQ(outcome.error().message, "lua/deep.lua:2: attempt to perform arithmetic on a nil value");
  EXPECT_EQ(outcome.error().traceback, "lua/deep.lua:2: in 'dig'\nbrain.lua:2: at the top of the file");
}

// Threads get 8 MiB by default.
TEST(SandboxLimits, TheDeepestNestingFitsInTwoMebibytesOfStack) {
  const auto nest = [](void* /*unused*/) -> void* {
    for (const std::string& source : std::vector<std::string>{
             "local function f() ('a'):rep(190):match(('a?'):rep(190)); ('x'):gsub('.', f) end f()",
             "local function f() table.sort({1, 2}, f) end f()",
             "local t = {} setmetatable(t, {__tostring = function() return ('%s'):format(t) end}) print(t)",
             "local function f() error(select(2, xpcall(f, tostring)), 0) end f()",
             "local x = " + std::string(100'000, '('),
         }) {
      EXPECT_THAT(Script{source}.result(), HasSubstr("overflow")) << source.substr(0, 80);
    }
    EXPECT_THAT(Script{"('a'):rep(300):match(('a?'):rep(300))"}.result(), HasSubstr("pattern too complex"));
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 2 << 20);
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, nest, nullptr), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace
}  // namespace muster::ai::brain
