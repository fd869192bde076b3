#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "ai/brain/api/known_ground.hpp"
#include "games/frontline/brains/view_pictures.hpp"
#include "games/frontline/records/capture.hpp"
#include "tests/brain-api/stage.hpp"

namespace muster::ai::brain::test {
namespace {

using namespace sim::test;
using sim::AtPlace;
using sim::Verb;
using testing::Contains;
using testing::HasSubstr;

// Prints all that it can find out, by every means that it has.
constexpr const char* spy = R"(
  local met, far, home = {}, { x = 1700, z = 1700 }, { x = 500, z = 500 }
  local function dump(value, depth)
    if type(value) == "userdata" and not pcall(pairs, value) then
      return value.current ~= nil and "blip " .. tostring(value.x) or tostring(value)
    elseif type(value) ~= "table" and type(value) ~= "userdata" or depth == 0 then
      return type(value) == "function" and "" or type(value) == "table" and "table" or tostring(value)
    end
    local parts = {}
    for key, field in pairs(value) do table.insert(parts, key .. "=" .. dump(field, depth - 1)) end
    return "{" .. table.concat(parts, " ") .. "}"
  end
  local function note(...) print(me.tick, dump({ ... }, 2)) end
  for _, name in ipairs({ "Created", "Finished", "Idle", "Damaged", "Destroyed", "Given", "Seen", "Lost" }) do
    hooks["onUnit" .. name] = function(unit, ...)
      met[unit] = true
      note(name, unit, ...)
    end
  end
  hooks.onRadarContact, hooks.onRadarLost, hooks.onCommandDone = note, note, note
  brain.every(60, function()
    local map, own = game.map, me:units()[2]
    note(me, me.seen, me.radar, map:wrecks(), me:players()[2], brain.random(1000))
    note(brain.site("tower", 105, 105), brain.place("factory", far, 200))
    note(map:passable("ground", 105, 105), map:reachable(home, far, "ground"), map:route(home, far, "ground"))
    for unit in pairs(met) do
      note(unit, tostring(unit), me:sees_unit(unit), brain.distance(own, unit), map:reachable(own, unit, "ground"))
      if unit.owner ~= 0 and not unit.alive then note(own:attack(unit), own:move(unit), unit:stop()) end
    end
    note(brain.order_counts("match"))
    -- The match moves a goal off a structure, seen or not.
    own[me.tick % 120 == 0 and "move" or "patrol"](own, far)
    brain.after(1, function()
      note(own.orders[1])
      own:stop()
    end)
  end)
  function hooks.save() return #me:units() end)";

// Red sees the same in both. In the busy one blue has built, lost and walled in much that red never sees, and
// the scout that red has lost sight of dies.
std::vector<std::string> spy_on(bool busy, Grants grants = {}) {
  Stage stage;
  stage.edit(type::tank).weapons[0] = sim::WeaponId::none;
  std::vector<sim::UnitHandle> doomed;
  if (busy) {
    for (std::int32_t step = 0; step < 5; ++step)
      doomed.push_back(stage.spawn(blue, type::dummy, at(1800, 100 + 40 * step)));
    const sim::Cell middle{106, 106};
    for (const std::int32_t ring : {0, 3})
      any_in_ring(middle, ring,
                  [&](sim::Cell cell) { return !stage.world().spawn(blue, type::flag, centre_of(cell)); });
  }
  stage.spawn(red, type::builder, at(500, 500));
  const auto factory = stage.spawn(red, type::factory, at(304, 304));
  // The two that stay in sight are made in either order.
  stage.spawn(blue, type::dummy, at(busy ? 600 : 640, 400));
  stage.spawn(blue, type::dummy, at(busy ? 640 : 600, 400));
  const auto scout = stage.spawn(blue, type::dummy, at(760, 500));
  stage.seat(spy, grants);

  std::vector<sim::Order> orders{{red, {factory}, sim::Produce{type::tank}},
                                 {blue, {scout}, AtPlace{Verb::move, at(1000, 500)}}};
  if (busy) {
    orders.push_back({blue, doomed, sim::SelfDestruct{}});
    orders.push_back({blue, {scout}, sim::SelfDestruct{}, true});
  }
  stage.play(seconds(13), orders);
  EXPECT_EQ(stage.alive(scout), !busy);
  return stage.log;
}

TEST(Fog, ABrainCannotTellTwoWorldsApartThatDifferOnlyInWhatIsHidden) {
  const std::vector<std::string> quiet = spy_on(false);
  const std::vector<std::string> busy = spy_on(true);
  EXPECT_THAT(quiet, Contains(HasSubstr("1=Lost")));
  EXPECT_THAT(quiet, Contains(HasSubstr("1=Created")));
  ASSERT_EQ(quiet.size(), busy.size());
  for (std::size_t line = 0; line < quiet.size(); ++line) ASSERT_EQ(quiet[line], busy[line]);
}

TEST(Fog, TheSameQuestionsTellThemApartWithFullAwareness) {
  EXPECT_NE(spy_on(false, {.full_awareness = true}), spy_on(true, {.full_awareness = true}));
}

TEST(Fog, AHandleReadsNothingWhileItsUnitIsOutOfSightAndIsTheSameWhenItReturns) {
  Stage stage;
  stage.spawn(red, type::dummy, at(500, 500));
  const auto scout = stage.spawn(blue, type::dummy, at(760, 500));
  stage.seat(R"(
    local scout = me.seen[1]
    function hooks.onUnitLost(unit) print(unit == scout, unit.alive, unit.x, unit.type, unit.owner, unit.id) end
    function hooks.onUnitSeen(unit) print(unit == scout, unit.alive) end)");
  stage.play(seconds(10), {{blue, {scout}, AtPlace{Verb::move, at(950, 500)}},
                           {blue, {scout}, AtPlace{Verb::move, at(700, 500)}, true}});
  EXPECT_THAT(stage.log, testing::ElementsAre("true\ttrue", "true\tnil\tnil\tnil\tnil\t3", "true\ttrue"));
}

TEST(KnownGround, AnswersAsTheWorldDoesWhileStructuresComeAndGo) {
  Scene scene;
  scene.map().landforms = {plateau(at(300, 0), at(300, 2047), u(40), u(-30))};
  scene.map().roads = {{at(0, 200), at(600, 200)}};
  scene.map().metal_spots = {at(100, 300), at(500, 420)};
  KnownGround ground(scene.world().scenario(), scene.world().terrain());
  sim::Random random{1};
  const auto somewhere = [&] {
    return sim::Vec2{{random.below(u(640).raw)}, {random.below(u(640).raw)}} - at(20, 20);
  };
  std::size_t sites = 0;
  for (int round = 0; round < 6; ++round) {
    std::vector<sim::UnitHandle> passing;
    for (int count = 0; count < 40; ++count) {
      const auto built = scene.world().spawn(red, type::factory, somewhere());
      if (built && count % 2 == 0) passing.push_back(*built);
    }
    Picture picture;
    take_picture(scene.world(), {blue, true}, picture);
    ground.lay_out(picture);
    for (int question = 0; question < 200; ++question) {
      const sim::Vec2 from = somewhere();
      const sim::Vec2 to = somewhere();
      const sim::UnitTypeId what = question % 2 == 0 ? type::tower : type::extractor;
      const sim::Mobility mobility = question % 4 == 0 ? sim::Mobility::ship : sim::Mobility::ground;
      ASSERT_EQ(ground.site_for(scene.world().scenario().rules[what], to), scene.world().site_for(what, to));
      ASSERT_EQ(ground.reachable(mobility, from, to), scene.world().reachable(mobility, from, to));
      sites += scene.world().site_for(what, to) ? 1U : 0U;
    }
    if (!passing.empty()) scene.order(passing, sim::SelfDestruct{});
    scene.run(seconds(4));
  }
  EXPECT_GT(sites, 50U);
}

TEST(Records, ShowABrainWhatASimulationWould) {
  constexpr const char* script = R"(
    for _, unit in ipairs(me:units()) do print(unit.id, unit.type_name, unit.x:round(), unit.head_order, #unit.orders) end
    print(#me.seen, me.seen[1].health, me.metal_storage, me:sees(500, 500), me:sees(1700, 900), me:allied(1)))";
  Stage stage;
  stage.order({stage.spawn(red, type::factory, at(496, 496))}, sim::Produce{type::tank, 3});
  stage.spawn(blue, type::dummy, at(700, 500));
  stage.spawn(blue, type::dummy, at(1700, 900));
  stage.run(8);

  namespace records = frontline::records;
  const protocol::Viewpoint viewpoint{protocol::Viewpoint::Kind::team, 0};
  const records::ViewState view{
      records::capture(records::Perspective(stage.world(), viewpoint, "secret"), {}),
      records::legend_of(stage.world().scenario(), viewpoint), stage.tick()};
  Picture picture;
  frontline::take_picture(view, stage.world().scenario(), red, picture);
  stage.seat(script);
  ASSERT_TRUE(stage.brain->observe(picture, {}));
  std::vector<std::string> from_records;
  for (const LogLine& line : stage.brain->think().log) from_records.push_back(line.text);

  stage.seat(script);
  stage.play(1);
  EXPECT_EQ(from_records, stage.log);
  EXPECT_THAT(from_records, Contains("2\tfactory\t496\tqueue\t3"));
}

}  // namespace
}  // namespace muster::ai::brain::test
