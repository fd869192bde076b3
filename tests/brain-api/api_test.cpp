#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "ai/brain/api/news.hpp"
#include "ai/brain/api/shadow.hpp"
#include "games/frontline/seats/embedded_brains.hpp"
#include "tests/brain-api/stage.hpp"

namespace muster::ai::brain::test {
namespace {

using namespace sim::test;
using sim::Resources;
using testing::ElementsAre;
using testing::HasSubstr;

// Something of everything, at tick 128.
void set_the_scene(Stage& stage) {
  stage.scenario().seats[2].team = team(red);
  stage.map().landforms = {plateau(at(1000, 0), at(1000, 2047), u(60), u(-30))};
  stage.map().metal_spots = {at(208, 304), at(704, 96)};
  stage.rules().computer.wave_size = 9;
  stage.rules().computer.profile = {
      {{true, true, true}, sim::ProfileLine::Kind::weight, {type::tank, type::dummy}, 25},
      {{true, false, false}, sim::ProfileLine::Kind::limit, {type::tank}, 3}};
  sim::UnitType& tank = stage.edit(type::tank);
  tank.title = "Tank";
  tank.categories = {"armour"};
  tank.weapons = {weapon::cannon, weapon::howitzer, weapon::bomb, weapon::missile, weapon::flak};
  stage.edit(type::commander).production = Resources::whole(2, 0).scaled(1, sim::ticks_per_second);
  stage.edit(type::pad).production = Resources::whole(1, 0).scaled(1, sim::ticks_per_second);
  stage.edit(type::pad).energy_use = 2 * Resources::per_unit;
  stage.edit(type::pad).storage = Resources::whole(5, 6);
  stage.edit(type::radar).radar.floor = {};
  stage.edit(type::radar).sight = u(64);

  stage.order({stage.spawn(red, type::tank, at(500, 500), {16384})}, sim::Stance{{}, sim::FireStance::hold});
  const auto commander = stage.spawn(red, type::commander, at(300, 500));
  stage.spawn(red, type::radar, at(800, 896));
  stage.spawn(blue, type::dummy, at(740, 500));
  const auto plane = stage.spawn(blue, type::plane, at(1200, 900));
  stage.order({stage.spawn(blue, type::dummy, at(600, 600))}, sim::SelfDestruct{});
  stage.order({commander}, sim::Build{type::tower, at(304, 560)});
  stage.queue({commander}, sim::Build{type::radar, at(304, 704)});
  stage.run(128 - stage.tick());
  stage.alter([&](sim::State& state) { state.units.on_radar_of[stage.row(plane)].add(team(red)); });
}

TEST(Api, AnswersWithWorkedValues) {
  Stage stage(3);
  stage.edit(type::radar).radar.patches = 5;
  set_the_scene(stage);
  stage.seat(read_source("tests/brain-api/tour.lua"), {.full_awareness = true, .privileged = true});
  stage.play(1);
  EXPECT_THAT(stage.log, ElementsAre("toured"));
  ASSERT_EQ(stage.said.size(), 1U);
  EXPECT_EQ(stage.said[0].text, "hello");
  EXPECT_EQ(stage.said[0].audience, Audience::allies);
}

constexpr const char* cast = R"(
  local own = {}
  for _, unit in ipairs(me:units()) do own[unit.type_name] = unit end
  local tank, builder, enemy, there = own.tank, own.commander, me.seen[1], { x = 100, z = 200.5 }
)";

TEST(Orders, ReachTheMatchAsAPlayersWould) {
  Stage stage(3);
  set_the_scene(stage);
  stage.spawn(red, type::factory, at(200, 900));
  stage.seat(std::string(cast) + R"(
    for _, given in ipairs({
      tank:move(there), tank:patrol(there, true), tank:attack_move(enemy), tank:attack_point(there),
      tank:attack_ground(there), tank:unload(there), tank:attack(enemy, true), tank:guard(builder),
      builder:repair(tank), builder:help(own.factory), builder:capture(enemy), tank:load(builder),
      builder:reclaim({ x = 610, z = 590 }), builder:build("radar", there, 2, true), own.factory:queue(units.tank),
      own.factory:requeue("dummy", 3), tank:stance({ move = "roam", fire = "return" }), tank:self_destruct(), tank:on(true),
      tank:cloak(false), brain.group({ tank, enemy, builder }):stop(),
      tank:task("artillery", { route = { there, { x = 5, z = 6, battle = true, height = 7 } }, targets = { enemy },
        subject = enemy, start_at = 300, loop = true }),
    }) do assert(given) end)");
  stage.play(1);
  std::vector<std::string> given;
  for (const sim::Order& order : stage.orders) {
    const std::string text = describe(order, stage.world().scenario().rules);
    given.push_back(text.substr(0, std::min(text.find(':'), text.find(" unit"))));
  }
  ASSERT_THAT(given,
              ElementsAre("move (100, 200.5)", "then patrol (100, 200.5)", "attack_move (740, 500)",
                          "attack_move (100, 200.5)", "attack_ground (100, 200.5)", "unload (100, 200.5)",
                          "then attack", "guard", "repair", "help", "capture", "load", "reclaim",
                          "then build radar at (100, 200.5)", "queue 1 tank", "queue 3 dummy",
                          "stance roam/return", "self_destruct", "stop", "task artillery"));
  EXPECT_EQ(std::get<sim::AtUnit>(stage.orders[6].command).target, stage.all(blue, type::dummy).at(0));
  EXPECT_THAT(stage.orders[18].units,
              ElementsAre(stage.all(red, type::tank)[0], stage.all(red, type::commander)[0]));
  EXPECT_EQ(std::get<sim::Task>(stage.orders.back().command),
            (sim::Task{sim::TaskKind::artillery,
                       {{{u(100), u(401) / 2}}, {at(5, 6), true, u(7)}},
                       {at(740, 500)},
                       stage.all(blue, type::dummy)[0],
                       300,
                       true}));
}

TEST(Orders, ThatAreRefusedReturnFalseAndAreCounted) {
  Stage stage(3);
  set_the_scene(stage);
  stage.seat(std::string(cast) + R"(
    local function refused(why, call, ...)
      local before = brain.order_counts("match")[why]
      assert(call(...) == false and brain.order_counts("match")[why] == before + 1, why)
    end
    refused("not_own", enemy.stop, enemy)
    refused("not_buildable", tank.build, tank, "radar", there)
    refused("not_buildable", builder.queue, builder, "radar")
    refused("not_seen", builder.reclaim, builder, there)
    refused("by_engine", tank.dgun, tank, enemy)
    refused("by_engine", tank.cloak, tank, true)
    refused("by_engine", builder.task, builder, "sweep")
    tank:self_destruct()
    brain.after(120, function()
      assert(tank.alive == false and tank.x == nil and tank.id)
      refused("dead", tank.stop, tank)
      refused("not_seen", builder.capture, builder, enemy)
      for _ = 1, 4096 do assert(builder:stop()) end
      refused("over_limit", builder.stop, builder)
      print(brain.order_counts().given, brain.order_counts("match").given, brain.order_counts("match").by_engine)
    end))");
  stage.brain->note_refusals(2);
  stage.play(121);
  EXPECT_THAT(stage.log, ElementsAre("4096\t4097\t5"));
}

TEST(Api, WithholdsWhatThePackageWasNotGranted) {
  Stage stage;
  stage.seat(R"(
    print(game.units, me.nearest_enemy, me.seen_raw, brain.shared_random, brain.setup_random)
    me:units()[1]:stance({ move = "hold", direct = true }))");
  stage.play(1);
  EXPECT_THAT(stage.log, ElementsAre("nil\tnil\tnil\tnil\tnil"));
  EXPECT_THAT(stage.why_stopped(), HasSubstr("direct writes are for the Classic brain only"));
}

TEST(Api, ChargesACallForItsWork) {
  Stage stage;
  stage.seat("for call = 1, 1000 do brain.place('extractor', { x = 900, z = 900 }, 800) calls = call end");
  stage.play(1);
  EXPECT_THAT(stage.why_stopped(), HasSubstr("took more than its 50000000 instructions"));
}

// Every function, with every pair of awkward values in each position.
TEST(Api, SurvivesAnyArguments) {
  Stage stage(3);
  set_the_scene(stage);
  stage.seat(std::string(cast) + R"(
    local group = brain.group({ tank })
    local values = { false, -1, 2, math.mininteger, 0 / 0, 32767.9, "tower", "ground", tank, group, me.radar[1],
      units.extractor, { x = -32768, z = 32767 }, there, { route = { 1 }, subject = enemy }, fixed(-32768) }
    local calls = 0
    local function shake(object, self)
      for name, call in pairs(object) do
        if type(call) == "function" and name ~= "after" and name ~= "every" and name ~= "place" then
          for _, a in ipairs(values) do
            for _, b in ipairs(values) do
              pcall(call, a, b, b)
              pcall(call, self, a, b, "ground")
              calls = calls + 1
            end
          end
        end
      end
    end
    for index, object in ipairs({ tank, me, game, game.map, me.sight, game.units, game.ai_profile }) do
      brain.after(index, function() shake(object, object) end)
    end
    brain.after(8, function()
      shake(brain, "tower")
      local record = units.tank
      shake({ record.get, record.fixed, record.keys, record.index, record.damage, units.each }, weapons[0])
      for _, near in ipairs(values) do pcall(brain.place, "tower", near, 32767) end
      print(calls > 15000)
    end))",
             {.full_awareness = true, .privileged = true});
  stage.play(10);
  EXPECT_THAT(stage.log, ElementsAre("true"));
}

using Classes = std::map<std::string, std::set<std::string>>;

Classes annotated_fields() {
  Classes classes;
  for (const auto& [path, text] : frontline::embedded_brain_files("annotations")) {
    std::istringstream words(text);
    std::string in_class;
    for (std::string tag, name; words >> tag;) {
      if (tag == "---@class" && words >> name) in_class = name.substr(0, name.find(':'));
      if (tag == "---@field" && words >> name && name[0] != '[')
        classes[in_class].insert(name.substr(0, name.find('?')));
    }
  }
  return classes;
}

TEST(Annotations, NameExactlyWhatTheRuntimeOffers) {
  Stage stage(3);
  set_the_scene(stage);
  stage.seat(std::string(cast) + R"(
    for class, object in pairs({
      Game = game, Map = game.map, Mod = game.mod, AiRules = game.ai_rules, Profile = game.ai_profile, Me = me,
      AllUnits = game.units, Player = me:players()[1], Grid = me.sight, Brain = brain, Unit = tank,
      OrderCounts = brain.order_counts(), UnitType = units.tank, Weapon = weapons[0], Order = builder.orders[1],
      Landmark = game.map:starts()[1], Wreck = game.map:wrecks()[1], Geometry = geometry, FixedLibrary = fixed,
      F32Library = f32, Route = game.map:route(tank, builder, "ground", { points = true }),
    }) do
      local names = { class }
      for name in pairs(object) do table.insert(names, name) end
      print(table.concat(names, " "))
    end)",
             {.full_awareness = true, .privileged = true});
  stage.play(1);
  Classes annotated = annotated_fields();
  annotated["Unit"].merge(annotated["Orderable"]);
  annotated["Weapon"].erase("damage");  // A method, which `pairs` does not list.
  ASSERT_EQ(stage.log.size(), 21U);
  for (const std::string& line : stage.log) {
    std::istringstream words(line);
    std::string name;
    words >> name;
    EXPECT_EQ(std::set<std::string>(std::istream_iterator<std::string>(words), {}), annotated[name]) << name;
  }
  std::set<std::string> hooks(hook_names.begin(), hook_names.end());
  hooks.insert(other_hook_names.begin(), other_hook_names.end());
  EXPECT_EQ(annotated["Hooks"], hooks);
}

bool has_word(const std::string& text, const std::string& word) {
  const auto is_part = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    if (!is_part(at - 1) && !is_part(at + word.size())) return true;
  }
  return false;
}

TEST(Annotations, NameNothingThatIsUntestedOrUndocumented) {
  std::string tests;
  for (const char* file : {"tour.lua", "api_test.cpp", "hooks_test.cpp", "fog_test.cpp"})
    tests += read_source(std::string("tests/brain-api/") + file);
  const std::string manual = read_source("docs/brain-api.md");
  Classes annotated = annotated_fields();
  // The sandbox has these.
  for (const char* name : {"fixed", "f32", "FixedLibrary", "F32Library", "Geometry"}) annotated.erase(name);
  for (const auto& [in_class, names] : annotated) {
    for (const std::string& name : names) {
      EXPECT_TRUE(has_word(tests, name)) << in_class << "." << name << " is in no test";
      EXPECT_TRUE(has_word(manual, name)) << in_class << "." << name << " is not in docs/brain-api.md";
    }
  }
}

}  // namespace
}  // namespace muster::ai::brain::test
