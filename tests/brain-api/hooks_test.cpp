#include <atomic>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include "ai/brain/api/keepsake.hpp"
#include "tests/brain-api/stage.hpp"

namespace muster::ai::brain::test {
namespace {

using namespace sim::test;
using sim::AtPlace;
using sim::AtUnit;
using sim::Verb;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Prints the name and the arguments of each of those hooks.
std::string reporting(const std::string& names) {
  return R"(
    local known = {}
    local function word(value)
      if type(value) == "table" then return value.name .. " wreck" end
      if type(value) ~= "userdata" then return tostring(value) end
      if value.radar then return value.current and "blip at " .. value.x:floor() or "old blip" end
      known[value] = value.type_name or known[value]
      return (value.alive == false and "dead " or "") .. (known[value] or "unit")
    end
    function hooks.start() me:each_unit(word) end
    for name in (")" +
         names + R"("):gmatch("%S+") do
      hooks[name] = function(...)
        local words = { name }
        for i = 1, select("#", ...) do words[i + 1] = word((select(i, ...))) end
        print(table.concat(words, " "))
      end
    end
  )";
}

TEST(Hooks, TellOfAStructureFromItsFrameToItsBuildersRest) {
  Stage stage;
  const auto builder = stage.spawn(red, type::builder, at(500, 500));
  stage.seat(reporting("onUnitCreated onUnitFinished onCommandDone onUnitIdle"));
  stage.play(seconds(12), {{red, {builder}, sim::Build{type::tower, at(560, 500)}}});
  EXPECT_THAT(stage.log, ElementsAre("onUnitIdle flag", "onUnitIdle builder", "onUnitCreated tower builder",
                                     "onUnitFinished tower builder", "onCommandDone builder build done",
                                     "onUnitIdle builder", "onUnitIdle tower"));
}

TEST(Hooks, TellOfEachOfAFactorysLikeProducts) {
  Stage stage;
  const auto factory = stage.spawn(red, type::factory, at(500, 500));
  stage.seat(reporting("onUnitFinished onCommandDone"));
  stage.play(seconds(25), {{red, {factory}, sim::Produce{type::tank, 2}}});
  EXPECT_THAT(stage.log, Contains("onUnitFinished tank factory").Times(2));
  EXPECT_THAT(stage.log, Contains("onCommandDone factory queue done").Times(2));
}

TEST(Hooks, TellOfAFightAndNameOnlyAnAttackerThatIsSeen) {
  Stage stage;
  stage.edit(type::dummy).health = 150;
  stage.spawn(red, type::dummy, at(500, 500));
  stage.spawn(red, type::radar, at(500, 400));
  stage.spawn(blue, type::tower, at(500, 680));
  stage.seat(reporting("onUnitSeen onUnitDamaged onUnitDestroyed"));
  stage.play(seconds(4));
  EXPECT_THAT(stage.log, ElementsAre("onUnitSeen tower", "onUnitDamaged dummy tower 100 weapon",
                                     "onUnitDestroyed dead dummy tower dummy wreck"));

  Stage blind;
  blind.edit(type::dummy).sight = u(32);
  blind.spawn(red, type::dummy, at(500, 500));
  blind.spawn(blue, type::tower, at(500, 680));
  blind.seat(reporting("onUnitSeen onUnitDamaged"));
  blind.play(seconds(1));
  EXPECT_THAT(blind.log, ElementsAre("onUnitDamaged dummy nil 100 weapon"));
}

TEST(Hooks, TellOfSightAndRadarGainedAndLost) {
  Stage stage;
  stage.spawn(red, type::radar, at(300, 1000));
  const auto scout = stage.spawn(blue, type::helicopter, at(500, 1000));
  stage.seat(reporting("onUnitSeen onUnitLost onRadarContact onRadarLost"));
  stage.play(seconds(25), {{blue, {scout}, AtPlace{Verb::move, at(2000, 1000)}}});
  EXPECT_THAT(stage.log, testing::UnorderedElementsAre("onUnitSeen helicopter", "onUnitLost helicopter",
                                                       testing::StartsWith("onRadarContact blip at "),
                                                       "onRadarLost old blip"));
}

TEST(Hooks, TellOfAPassenger) {
  Stage stage;
  const auto transport = stage.spawn(red, type::transport, at(500, 500));
  const auto tank = stage.spawn(red, type::tank, at(560, 500));
  stage.seat(reporting("onUnitLoaded onUnitUnloaded onCommandDone"));
  stage.play(seconds(60), {{red, {transport}, AtUnit{Verb::load, tank}},
                           {red, {transport}, AtPlace{Verb::unload, at(900, 500)}, true}});
  EXPECT_THAT(stage.log, ElementsAre("onUnitLoaded tank transport", "onCommandDone transport load done",
                                     "onUnitUnloaded tank transport", "onCommandDone transport unload done"));
}

TEST(Hooks, TellATripThatFailsFromOneThatIsDoneOrCalledOff) {
  Stage stage;
  stage.map().landforms = {plateau(at(1000, 0), at(1000, 2047), u(60), u(-30))};
  stage.spawn(red, type::tank, at(800, 500));
  stage.seat(reporting("onPathFailed onCommandDone") + R"(
    local tank = me:units()[2]
    tank:move({ x = 800, z = 1500 })
    brain.after(10, function() tank:move({ x = 100, z = 1500 }) end)
    brain.after(20, function() tank:stop() end)
    brain.after(30, function()
      tank:move({ x = 850, z = 500 })
      tank:move({ x = 1500, z = 500 }, true)
    end))");
  stage.play(seconds(10));
  EXPECT_THAT(stage.log, ElementsAre("onCommandDone tank move done", "onPathFailed tank",
                                     "onCommandDone tank move failed"));
}

TEST(Hooks, TellOfATaskOnceItsRouteIsFlown) {
  Stage stage;
  stage.mount(type::helicopter, sim::Slot::gun, weapon::cannon);
  stage.spawn(red, type::helicopter, at(500, 500));
  stage.seat(reporting("onPathFailed onCommandDone") + R"(
    local raider = me:units()[2]
    assert(raider:task("strike", { route = { { x = 700, z = 500 }, { x = 700, z = 700 } } }))
    brain.after(5, function() print(raider.head_order, raider.current_task) end))");
  stage.play(seconds(40));
  EXPECT_THAT(stage.log, ElementsAre("task\tstrike", "onCommandDone helicopter task done"));
}

TEST(Hooks, TellOfAlliancesGiftsDefeatsAndChat) {
  Stage stage(4);
  const auto gift = stage.spawn(blue, type::dummy, at(500, 500));
  stage.seat(reporting("onAllianceChanged onUnitGiven onPlayerDefeated onChat"));
  stage.play(seconds(1), {{red, {}, sim::Ally{blue}}, {blue, {}, sim::Ally{red}}});
  stage.play(2, {{blue, {gift}, sim::Give{red}}, {green, {}, sim::Resign{}}});
  stage.brain->hear({blue, "well met", Audience::allies});
  stage.play(1);
  EXPECT_THAT(stage.log, ElementsAre("onAllianceChanged 1 true", "onUnitGiven dummy dummy 1 0",
                                     "onPlayerDefeated 2", "onChat 1 well met allies"));
}

TEST(Hooks, KeepThirtyTwoLinesOfChatCutBetweenCharacters) {
  Stage stage;
  stage.seat("function hooks.onChat(_, text) print(#text <= 256, utf8.len(text) ~= nil) end");
  std::string long_line = "x";
  for (int count = 0; count < 200; ++count) long_line += "é";
  for (int count = 0; count < 40; ++count) stage.brain->hear({blue, long_line});
  stage.play(3);
  EXPECT_THAT(stage.log, testing::AllOf(testing::SizeIs(32), testing::Each("true\ttrue")));
}

TEST(Turns, AreTakenOnlyWhenATimerOrChatIsDue) {
  Stage stage;
  stage.seat("brain.every(40, function() print(me.tick) end)");
  stage.play(100);
  EXPECT_THAT(stage.log, ElementsAre("40", "80"));
  EXPECT_EQ(stage.turns, 3U);
}

TEST(Turns, OfALateBrainMakeUpItsTicksAndItsHits) {
  Stage stage;
  stage.spawn(red, type::dummy, at(500, 500));
  stage.spawn(blue, type::tower, at(500, 680));
  stage.seat(R"(
    local ticks, damage = {}, 0
    function hooks.onTick(tick) table.insert(ticks, tick) end
    function hooks.onUnitDamaged(_, attacker, amount) damage = damage + (attacker and amount) end
    function hooks.report() return ("%d %d %d %d"):format(#ticks, ticks[2], ticks[#ticks], damage) end)");
  stage.play(1);
  for (; stage.tick() < 100; stage.run(1)) stage.brain->observe(stage.world());
  stage.play(1);
  EXPECT_EQ(stage.brain->report(),
            "31 71 100 " + std::to_string(1000 - stage[stage.all(red, type::dummy)[0]].health));
}

// For the thread sanitizer, chiefly.
TEST(Turns, MayRunWhileTheMatchStepsOn) {
  Stage stage;
  stage.spawn(red, type::tank, at(500, 500));
  stage.spawn(blue, type::dummy, at(500, 680));
  stage.seat(R"(
    function hooks.onUnitDestroyed() print("dead") end
    function hooks.onTick() brain.place("tower", me:units()[2], 64) end)");
  stage.play(1);
  std::atomic<bool> over = false;
  std::thread thinker([&] {
    for (bool last = false; !last; std::this_thread::yield()) {
      last = over;
      for (const LogLine& line : stage.brain->think().log) stage.log.push_back(line.text);
    }
  });
  for (; stage.tick() < seconds(15); stage.run(1)) stage.brain->observe(stage.world());
  over = true;
  thinker.join();
  stage.play(1);
  EXPECT_THAT(stage.log, ElementsAre("dead"));
}

TEST(Failures, SayWhatWentWrongAndWhere) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"hooks.onTick = 3", "could not start (brain.lua: onTick must be a function)"},
      {"function hooks.fits(game) return 'it needs ' .. game.map.name .. ' to be wet' end",
       "does not fit this game (it needs plain to be wet)"},
      {"function hooks.fits() end", "could not start (fits must return true or a reason)"},
      {"function hooks.start()\n me.metal = 1 end", "could not start (brain.lua:2: me is read-only)"},
      {"function hooks.onTick()\n\n me:units()[1].stop() end",
       "stopped (brain.lua:3: stop expects a unit or a group: call it with a colon)"}};
  for (const auto& [script, notice] : cases) {
    Stage stage;
    stage.seat(script);
    stage.play(3);
    EXPECT_EQ(stage.why_stopped(), notice);
    EXPECT_EQ(stage.turns, 1U);
  }
}

TEST(Failures, LoseTheirTurnsOrdersAndDraws) {
  Stage stage;
  stage.seat("function hooks.onTick() me:units()[1]:stop() brain.shared_random(9) error('no') end",
             {.privileged = true});
  ASSERT_TRUE(stage.brain->observe(stage.world()));
  sim::Random shared{5};
  const Thoughts thoughts = stage.brain->think(&shared);
  EXPECT_THAT(thoughts.orders, IsEmpty());
  EXPECT_EQ(shared, sim::Random{5});
  EXPECT_THAT(thoughts.failure.value().traceback, HasSubstr("brain.lua:1"));
  EXPECT_EQ(stage.why_stopped(), "stopped (brain.lua:1: no)");
}

TEST(Failures, InSaveAreReportedByTheNextTurn) {
  Stage stage;
  stage.seat("function hooks.save() error('full') end");
  stage.play(2);
  stage.brain->save();
  ASSERT_TRUE(stage.brain->observe(stage.world()));
  EXPECT_TRUE(stage.brain->think().failure);
  EXPECT_FALSE(stage.brain->observe(stage.world()));
  EXPECT_THAT(stage.why_stopped(), HasSubstr("full"));
}

constexpr const char* saver = R"(
  function hooks.start(_, _, saved)
    for _, unit in ipairs(me:units()) do
      if saved and unit.id == saved.id then print(unit.type_name, saved.range) end
    end
  end
  function hooks.save() return { id = me:units()[2].id, range = fixed(1.5) } end)";

TEST(Saves, CarryPlainDataAndTheMeaningOfIds) {
  Stage stage;
  stage.spawn(red, type::builder, at(500, 500));
  stage.seat(saver);
  stage.play(2);
  const std::string saved = stage.brain->save();
  stage.spawn(red, type::tank, at(400, 400));
  stage.seat(saver);
  stage.brain->restore(saved);
  EXPECT_EQ(stage.brain->save(), saved) << "a save before the first turn must lose nothing";
  stage.play(1);
  EXPECT_THAT(stage.log, ElementsAre("builder\t1.5"));

  stage.seat(std::string(saver) + " -- Edited.");
  stage.brain->restore(saved);
  stage.brain->restore(saved.substr(0, 20));
  stage.play(1);
  EXPECT_THAT(stage.log, ElementsAre(testing::_, HasSubstr("another version"), HasSubstr("cannot be read")));
}

TEST(Saves, OfVersionOneStayReadable) {
  const Keepsake keepsake = read_keepsake("muster-brain 1 abc 7 2 131072 1 131073 7\nvalue\n").value();
  EXPECT_EQ(keepsake.digest, "abc");
  EXPECT_EQ(keepsake.names.by_handle.at(131073), 7U);
  EXPECT_EQ(keepsake.value, "value\n");
  EXPECT_FALSE(read_keepsake("muster-brain 2 abc 0 0\n"));
  EXPECT_FALSE(read_keepsake("muster-brain 1 abc 7 2 131072 1 131073 1\n"));
}

TEST(Saves, LeaveOutWhatIsNotPlainDataAndGiveNoOrders) {
  Stage stage;
  stage.seat("function hooks.save() return { me:units()[1]:stop(), me:units()[1] } end");
  stage.play(1);
  stage.brain->save();
  const Thoughts thoughts = stage.brain->think();
  EXPECT_THAT(thoughts.orders, IsEmpty());
  ASSERT_EQ(thoughts.log.size(), 1U);
  EXPECT_THAT(thoughts.log[0].text, HasSubstr("the save was left out: saved[2]"));
}

}  // namespace
}  // namespace muster::ai::brain::test
