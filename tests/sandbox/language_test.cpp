#include <memory>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/values.hpp"
#include "protocol/files.hpp"
#include "tests/sandbox/script.hpp"

namespace muster::ai::brain {
namespace {

using testing::HasSubstr;

std::string printed_by(const std::string& source) {
  return Script{source}.result();
}

std::string value_of(const std::string& expressions) {
  return printed_by("print(" + expressions + ")");
}

TEST(Reproducibility, PairsAndNextHaveOneOrder) {
  const std::string keys = R"(
    local first, second = {}, fixed(1)
    local t = { [second] = 9, b = 5, [true] = 7, [10] = 3, a = 4, [first] = 8, [-1] = 1, [false] = 6, [2.5] = 2 }
    local seen = "" )";
  EXPECT_EQ(printed_by(keys + "for _, v in pairs(t) do seen = seen .. v end print(seen)"), "123456789");
  EXPECT_EQ(printed_by(keys + "for k, v in next, t do t[k] = nil seen = seen .. v end print(seen, next(t))"),
            "123456789\tnil");
  EXPECT_EQ(
      printed_by(keys + "for _, v in pairs(t) do t.a, t.b, t.c = nil, 0, 1 seen = seen .. v end print(seen)"),
      "12306789");
  EXPECT_THAT(printed_by("pairs { [print] = 1 }"),
              HasSubstr("brain.lua:1: a table with a function for a key"));
}

TEST(Reproducibility, NoTextShowsAnAddress) {
  EXPECT_EQ(value_of("{}, print, ('%s %5s'):format({}, 0/0), setmetatable({}, {__name = 'Squad'}), -(0/0)"),
            "table: hidden\tfunction: hidden\ttable: hidden   nan\tSquad: hidden\tnan");
  EXPECT_THAT(value_of("('%%%-8p'):format({})"), HasSubstr("%p is an address"));
  EXPECT_THAT(value_of("('%.1f'):format(0/0)"), HasSubstr("only finite"));
}

TEST(Reproducibility, RandomFollowsTheSeed) {
  const char* source =
      "local first = brain.random(1 << 40) math.randomseed() print(first, math.random(1 << 40) == first)";
  const std::string drawn = Script(source, {.seed = 7}).result();
  EXPECT_THAT(drawn, HasSubstr("true"));
  EXPECT_EQ(Script(source, {.seed = 7}).result(), drawn);
  EXPECT_NE(Script(source, {.seed = 8}).result(), drawn);
}

TEST(Reproducibility, SortIsStableAndSurvivesContradiction) {
  EXPECT_EQ(printed_by(R"(
    local t = {}
    for i = 1, 1000 do t[i] = { key = math.random(5), was = i } end
    table.sort(t, function(a, b) return a.key < b.key end)
    for i = 2, #t do assert(t[i - 1].key < t[i].key or t[i - 1].key == t[i].key and t[i - 1].was < t[i].was) end
    table.sort(t, function() return math.random(2) == 1 end)
    local sum = 0
    for _, item in ipairs(t) do sum = sum + item.was end
    print(sum))"),
            "500500");
}

// Lua's hash seed differs between states that live at once, as it does between processes.
TEST(Reproducibility, OutputAndInstructionCountsAreTheSameInEveryState) {
  const char* source = R"(
    local t, text = {}, ""
    for i = 1, 60 do t["key" .. math.random(1000)], t[{}], t[i * 7] = i, i, i end
    for _, v in pairs(t) do text = text .. v end
    local list = {}
    for k in next, t do list[#list + 1] = tostring(k) end
    table.sort(list, function(a, b) return #a < #b end)
    print(text, table.concat(list)))";
  std::vector<std::unique_ptr<Script>> scripts;
  std::set<std::string> outcomes;
  Profile profile;
  for (int count = 0; count < 8; ++count) {
    profile = {};
    Script& script = *scripts.emplace_back(new Script{source, {.profile = &profile}});
    ASSERT_TRUE(script.load());
    outcomes.insert(script.printed + std::to_string(profile.sections.at("load").instructions));
  }
  EXPECT_EQ(outcomes.size(), 1U);
}

// Ours are written anew so that they can be charged, and must agree with Lua's own.
TEST(Libraries, AgreeWithStockLuaOnRandomCalls) {
  const std::string source = R"lua(
    math.randomseed(1)
    local function pick(list) return list[math.random(#list)] end
    local function text(pieces, most)
      local s = ""
      for _ = 1, math.random(0, most) do s = s .. pick(pieces) end
      return s
    end
    local letters = { "a", "a", "b", "B", "1", " ", "(", ")", "]", "-", "\0", "\200" }
    local items = { "a", "a", "b", ".", "%a", "%A", "%d", "%s", "%w", "%p", "%u", "[ab]", "[^a]", "[a-c]", "[]]", "[%d-]",
                    "*", "*", "+", "-", "?", "(", ")", "(.)", "(a*)", "()", "^", "$", "%b()", "%f[%w]", "%1", "%", "[", "]" }
    local replacements = { "x", "%0%0", "%1", "%2", "%%", "%", 5, { a = "A", b = false }, function(...) return (...) end }
    local function all(s, p, at)
      local found = ""
      for a, b in s:gmatch(p, at) do found = found .. a .. "," .. tostring(b) .. ";" end
      return found
    end
    local function on_list(change, ...)
      local list = { "a", "b", "c" }
      return change(list, ...), table.unpack(list, -1, 5)
    end
    results = {}
    local function try(what, ...)
      local got = table.pack(pcall(...))
      for i = 1, got[1] and got.n or 1 do what = what .. " | " .. tostring(got[i]) end
      results[#results + 1] = what
    end
    for _ = 1, 3000 do
      local s, p, at, n = text(letters, 8), text(items, 4), math.random(-4, 6), math.random(-1, 4)
      local what = ("%q %q %d %d"):format(s, p, at, n)
      try(what, string.find, s, p, at)
      try(what, string.find, s, text(letters, 2), at, true)
      try(what, string.match, s, p)
      try(what, string.gsub, s, p, pick(replacements), n)
      try(what, all, s, p, at)
      try(what, on_list, pick { table.insert, table.remove }, at, n)
      try(what, table.concat, { 1, "b", 3.5 }, s, n, at)
    end)lua";
  const auto results_in = [](lua_State* lua) {
    std::vector<std::string> results;
    lua_getglobal(lua, "results");
    for (lua_Integer place = 1; lua_rawgeti(lua, -1, place) != LUA_TNIL; ++place, lua_pop(lua, 1)) {
      results.emplace_back(check_text(lua, -1));
    }
    return results;
  };
  const std::unique_ptr<lua_State, void (*)(lua_State*)> stock{luaL_newstate(), lua_close};
  luaL_openlibs(stock.get());
  ASSERT_FALSE(luaL_dostring(stock.get(), source.c_str())) << lua_tostring(stock.get(), -1);
  const std::vector<std::string> expected = results_in(stock.get());

  Script script{source};
  ASSERT_EQ(script.result(), "");
  std::vector<std::string> ours;
  ASSERT_TRUE(script.sandbox.run_phase("report", [&](lua_State* lua) { ours = results_in(lua); }));
  ASSERT_EQ(ours.size(), 21'000U);
  for (std::size_t call = 0; call < ours.size(); ++call)
    ASSERT_EQ(ours[call], expected[call]) << "call " << call % 7;
}

TEST(Libraries, ProtectedCallsAndMetatablesWorkAsUsual) {
  EXPECT_EQ(value_of("pcall(math.max, 1, 2)"), "true\t2");
  EXPECT_EQ(value_of("xpcall(error, function(why) return why .. '!' end, 'no')"), "false\tno!");
  EXPECT_EQ(printed_by(R"(
    local Squad = {}
    Squad.__index = Squad
    local squad = setmetatable({ size = 3 }, Squad)
    function Squad:double() return 2 * self.size end
    print(squad:double()))"),
            "6");
}

TEST(Libraries, RequireLoadsEachModuleOnceAndNothingElse) {
  const Files modules{{"lua/util/grid.lua", "\xEF\xBB\xBFprint(...)\r\nreturn 7"},
                      {"lua/a.lua", "require 'b'"},
                      {"lua/b.lua", "require 'a'"}};
  const auto result = [&](const char* source) { return Script(source, {}, modules).result(); };
  EXPECT_EQ(result("print(require 'util.grid' + require 'util.grid')"), "util.grid\n14");
  EXPECT_EQ(result("require 'a'"),
            "lua/b.lua:1: require: modules need each other: lua/a.lua -> lua/b.lua -> lua/a.lua");
  EXPECT_EQ(result("require 'os'"), "brain.lua:1: require: there is no lua/os.lua in the package");
  EXPECT_THAT(result("require '../brain'"), HasSubstr("is not a module's name"));
  EXPECT_EQ(result("do return 1 end"), "brain.lua: the script must end by returning a table of hooks");
}

TEST(Values, FixedIsExact) {
  EXPECT_EQ(value_of("fixed('1.6') * fixed('1.5'), fixed(7) / 2, 1 - fixed(0.25), fixed.raw(-1) * 0.5, "
                     "fixed.raw(-1) / 2"),
            "2.3999786376953125\t3.5\t0.75\t-0.0000152587890625\t0");
  EXPECT_EQ(value_of("fixed(-2.5):floor(), fixed(-2.5):ceil(), fixed(-2.5):round(), fixed(10):raw(), "
                     "fixed(10):tonumber()"),
            "-3\t-2\t-3\t655360\t10.0");
  EXPECT_EQ(
      value_of(
          "fixed(1) == 1, fixed(1) == fixed(1), 1 <= fixed(1), fixed(9) < math.huge, 'at ' .. fixed(100)"),
      "false\ttrue\ttrue\ttrue\tat 100");
  EXPECT_EQ(value_of("fixed 'abc', fixed.parse '1,5', fixed.min(3, '2', fixed(4)), fixed.max(3, 4.5)"),
            "0\t1\t2\t4.5");
  for (const char* wrong :
       {"fixed(1 << 31)", "fixed(0/0)", "fixed(1 << 30) * (1 << 30)", "fixed(1) / 0", "fixed(1) % 2",
        "fixed(-1 << 31) / fixed.raw(-1)", "fixed(1) + '1'", "fixed.raw(0.5)", "fixed(1) + f32(1)"}) {
    EXPECT_THAT(value_of(wrong), HasSubstr("brain.lua:1: ")) << wrong;
  }
}

TEST(Values, F32StaysSingleUntilItMeetsAFloat) {
  EXPECT_EQ(value_of("f32(1 << 24) + 1, f32(1 << 24) + 1.0, math.type(f32(1) * 0.5), (f32(1) / 3):bits()"),
            "16777216.0\t16777217.0\tfloat\t1051372203");
  EXPECT_EQ(value_of("f32.from_bits(0x7FC00000):isnan(), f32(fixed(1.5)):tofixed(), f32(2) > 1, f32(2) == "
                     "f32(2), -f32(2)"),
            "true\t1.5\ttrue\ttrue\t-2.0");
}

TEST(Values, GeometryIsTheSimulations) {
  EXPECT_EQ(
      value_of("geometry.direction(0, 5), geometry.planar_length(3, 4), geometry.length(2, 3, fixed(6))"),
      "16384\t5\t7");
  EXPECT_EQ(
      value_of(
          "geometry.sine_scaled(16384, 10), geometry.cosine_scaled(32768, 10), geometry.scale(2, 4, 6, 0.5)"),
      "10\t-10\t1\t2\t3");
  EXPECT_EQ(value_of("geometry.length(-32768, -32768, -32768):floor(), geometry.direction(-32768, -32768)"),
            "56755\t40960");
  EXPECT_THAT(value_of("geometry.planar_length(32768, 0)"), HasSubstr("between -32768 and 32768"));
}

TEST(Values, AReadOnlyViewIsReadButNotWritten) {
  Script script{
      "for k, v in pairs(view) do print(k, v) end print(#view, getmetatable(view), select(2, pairs(view))) "
      "view.x = 0"};
  ASSERT_TRUE(script.sandbox.run_phase("load", [](lua_State* lua) {
    push_position(lua, {{sim::world_units(1), sim::world_units(3)}, sim::world_units(2)});
    EXPECT_EQ(check_position(lua, 1).ground.z, sim::world_units(3));
    make_read_only(lua, "the view is read-only");
    lua_setglobal(lua, "view");
  }));
  EXPECT_EQ(script.result(), "x\t1\ny\t2\nz\t3\n0\tfalse\tnil\tnilbrain.lua:1: the view is read-only");
}

TEST(BrainTable, TimersRunInOrderAndSkipMissedBeats) {
  Script script{R"(
    brain.every(2, function() print "beat" end)
    brain.after(4, function() print(brain.cancel(3), brain.cancel(3)) end)
    brain.after(4, function() print "cancelled" end)
    function turn(tick) print(tick) end)"};
  ASSERT_TRUE(script.load());
  for (const int tick : {1, 2, 4, 11}) ASSERT_TRUE(script.turn(tick));
  EXPECT_EQ(script.printed, "1\nbeat\n2\nbeat\ntrue\tfalse\n4\nbeat\n11");
  EXPECT_EQ(script.sandbox.next_timer(), 12);
  EXPECT_THAT(printed_by("for i = 1, 1025 do brain.after(1, print) end"), HasSubstr("1024 timers"));
  EXPECT_THAT(printed_by("brain.every(0, print)"), HasSubstr("from 1 to"));
  EXPECT_EQ(value_of("table.unpack(brain.float_heap_order { 5, 1, 5, 3 })"), "2\t4\t3\t1");
}

TEST(BrainTable, SectionsDivideTheProfile) {
  Profile profile;
  Script script{
      "function turn() brain.section 'small' for i = 1, 1000 do end brain.section 'large' for i = 1, 9000 do "
      "end end",
      {.profile = &profile}};
  ASSERT_TRUE(script.load() && script.turn(1) && script.turn(2));
  EXPECT_EQ(profile.turns, 2);
  EXPECT_EQ(profile.sections.at("small").entries, 2);
  EXPECT_NEAR(static_cast<double>(profile.sections.at("small").instructions), 2000, 200);
  EXPECT_NEAR(static_cast<double>(profile.sections.at("large").instructions), 18'000, 200);
  EXPECT_THAT(printed_by("brain.section 'two words'"), HasSubstr("letters, digits or hyphens"));
}

tl::expected<std::string, std::string> saved_by(const std::string& source) {
  Script script{source};
  tl::expected<std::string, std::string> bytes;
  EXPECT_TRUE(script.load() && script.sandbox.run_phase("save", [&](lua_State* lua) {
    lua_getglobal(lua, "kept");
    bytes = encode_saved(lua, -1);
  }));
  return bytes;
}

std::string restored_from(const std::string& bytes) {
  Script script{"print(kept[1], kept[2], kept[3], kept.at, kept.wave.size, kept.wave.out)"};
  const auto outcome = script.sandbox.run_phase("start", [&](lua_State* lua) {
    push_saved(lua, bytes);
    lua_setglobal(lua, "kept");
  });
  return outcome ? script.result() : outcome.error().message;
}

TEST(SavedData, KeepsItsFirstFormat) {
  const std::string stored = read_file(MUSTER_FIXTURES "/brain-save-1", 1000).value();
  EXPECT_EQ(saved_by("kept = { -1, 2.0, 'three', at = fixed(4.5), wave = { size = 6, out = true } }").value(),
            stored);
  EXPECT_EQ(restored_from(stored), "-1\t2.0\tthree\t4.5\t6\ttrue");
  for (std::size_t size = 0; size < stored.size(); ++size) {
    ASSERT_EQ(restored_from(stored.substr(0, size)), "what the brain saved is damaged") << size;
  }
}

TEST(SavedData, RefusalsNameThePlace) {
  const auto refusal = [](const char* source) {
    const auto bytes = saved_by(source);
    return bytes ? "" : bytes.error();
  };
  EXPECT_EQ(refusal("kept = { units = { 1, 2, print } }"), "saved.units[3]: a function is not plain data");
  EXPECT_EQ(refusal("kept = {} kept.me = kept"), "saved.me: the table holds itself");
  EXPECT_EQ(refusal("kept = { [true] = 1 }"), "saved: only integers and strings can be keys");
  EXPECT_THAT(refusal("kept = setmetatable({}, {})"), HasSubstr("metatable"));
  EXPECT_THAT(refusal("for i = 1, 65 do kept = { kept } end"), HasSubstr("64 tables deep"));
  EXPECT_THAT(refusal("kept = ('x'):rep(999) for i = 1, 60 do kept = { kept, kept } end"),
              HasSubstr("larger than 1 MiB"));
}

}  // namespace
}  // namespace muster::ai::brain
