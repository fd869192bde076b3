#include <fstream>
#include <functional>
#include <map>

#include <gmock/gmock.h>

#include "games/frontline/records/limits.hpp"
#include "games/frontline/records/names.hpp"
#include "games/frontline/v1/orders.pb.h"
#include "games/frontline/v1/records.pb.h"
#include "protocol/text.hpp"
#include "tests/games/followed.hpp"
#include "tests/support/results.hpp"

namespace muster::frontline::records {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

Bytes from_hex(std::string_view hex) {
  Bytes bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2)
    bytes += static_cast<char>(std::stoi(std::string(hex.substr(at, 2)), nullptr, 16));
  return bytes;
}

// The fixtures are never rewritten: they stand for the replays that people have kept.
std::vector<Event> follow_fixture(const std::string& name, protocol::View& view) {
  std::ifstream file(MUSTER_FIXTURES "/" + name);
  std::vector<Event> events;
  std::string kind;
  std::string checksum;
  std::string hex;
  while (file >> kind >> checksum >> hex) {
    must(kind == "keyframe" ? view.load(from_hex(hex)) : view.apply(from_hex(hex)));
    EXPECT_EQ(to_hex(view.checksum()), checksum);
    std::ranges::copy(events_of(view), std::back_inserter(events));
  }
  return events;
}

TEST(RecordsFormat, VersionOneStillReads) {
  const auto view = make_view();
  std::map<std::string_view, int> events;
  for (const Event& event : follow_fixture("records-1.txt", *view)) ++events[name_of(event.kind)];
  EXPECT_EQ(events, (std::map<std::string_view, int>{{"launch", 152},
                                                     {"sighted", 3},
                                                     {"steer", 142},
                                                     {"detonation", 167},
                                                     {"lost", 3},
                                                     {"death", 8},
                                                     {"finished", 2},
                                                     {"decoy", 4},
                                                     {"laser_bomb", 2},
                                                     {"under_attack", 27}}));

  // A checksum would not notice two members that had changed places.
  const ViewState& state = state_of(*view);
  EXPECT_EQ(state.tick, 135U);
  EXPECT_EQ(state.legend.viewpoint, team_view(0));
  const Unit& unit = state.units.at(0);
  EXPECT_EQ(unit.position, (Point{25817, 23084}));
  EXPECT_EQ(unit.velocity, (Point{-3, 7}));
  EXPECT_EQ(unit.heading, 80);
  EXPECT_EQ(unit.health, 100);
  EXPECT_EQ(unit.seat, 2U);
  EXPECT_EQ(state.legend.unit_types.at(unit.type).name, "ship");
  const SeatRow& seat = state.seats.at(0);
  EXPECT_EQ(seat.metal.stock, 1072);
  EXPECT_EQ(seat.energy.income, 140);
  EXPECT_EQ(seat.units_built, 36U);
  EXPECT_EQ(seat.kills, 1U);
}

TEST(RecordsFormat, VersionTwoStillReadsWithItsTasksSectorsAndWarnings) {
  const auto view = make_view();
  const std::vector<Event> events = follow_fixture("records-2.txt", *view);
  const auto bandit = std::ranges::find(events, EventKind::bandit, &Event::kind);
  ASSERT_NE(bandit, events.end());
  EXPECT_EQ(std::pair(bandit->clock, bandit->above), std::pair(3U, 1U));

  const ViewState& state = state_of(*view);
  const auto patrol = std::ranges::find(state.tasks, Engagement::last_known, &Tasking::engagement);
  ASSERT_NE(patrol, state.tasks.end());
  EXPECT_EQ(patrol->kind, v1::TASK_KIND_COMBAT_AIR_PATROL);
  EXPECT_EQ(patrol->target, 0U);
  EXPECT_EQ(patrol->last_known, (Point{9600, 11200}));
  EXPECT_EQ(state.sectors.size(), 64U);
  EXPECT_EQ(words_of(state.sectors.at(9)), (Words<Sector>{34, 0, 2}));
  EXPECT_EQ(words_of(state.sectors.at(11)), (Words<Sector>{36, 1, 1}));
}

TEST(RecordsFormat, TheSchemaNamesTheValuesAsTheCodeDoes) {
  for (int value = 0; value <= v1::Verb_MAX; ++value)
    EXPECT_EQ(lower_case(v1::Verb_Name(value)), fmt::format("verb_{}", name_of(static_cast<Verb>(value))));
  for (int value = 0; value <= v1::Engagement_MAX; ++value)
    EXPECT_EQ(lower_case(v1::Engagement_Name(value)),
              fmt::format("engagement_{}", name_of(static_cast<Engagement>(value))));
  for (std::size_t value = 0; value < sim::task_kind_count; ++value)
    EXPECT_EQ(lower_case(v1::TaskKind_Name(value)), fmt::format("task_kind_{}", sim::task_names.at(value)));
  for (int value = 0; value <= v1::Posture_MAX; ++value)
    EXPECT_EQ(lower_case(v1::Posture_Name(value)),
              fmt::format("posture_{}", name_of(static_cast<Posture>(value))));
  for (int value = 0; value <= v1::EventKind_MAX; ++value)
    EXPECT_EQ(lower_case(v1::EventKind_Name(value)),
              fmt::format("event_kind_{}", name_of(static_cast<EventKind>(value))));
}

// A view at tick 10 with one unit, whose id is 5, and an update to tick 13 for a test to fill in.
class WrittenRecords : public testing::Test {
 protected:
  WrittenRecords() {
    legend.mutable_map_size()->set_x(8192);
    legend.mutable_map_size()->set_z(8192);
    legend.set_fog_cell(512);
    legend.add_seats();
    legend.add_unit_types()->set_name("tank");
    legend.add_weapons()->set_name("cannon");
    must(view->load(keyframe()));
    update.set_tick(13);
  }

  Bytes keyframe() const {
    v1::Records records;
    records.set_tick(10);
    records.set_legend(legend.SerializeAsString());
    records.mutable_units()->add_added(5);
    return records.SerializeAsString();
  }

  static void fill(auto& message, std::uint32_t mask, std::initializer_list<std::int32_t> differences) {
    message.add_masks(mask);
    message.mutable_differences()->Add(differences.begin(), differences.end());
  }
  void change_unit(std::uint32_t mask, std::initializer_list<std::int32_t> differences) {
    update.mutable_units()->add_changed(0);
    fill(*update.mutable_units(), mask, differences);
  }
  void add_event(std::uint32_t kind, std::uint32_t mask, std::initializer_list<std::int32_t> differences) {
    update.mutable_events()->add_kinds(kind);
    fill(*update.mutable_events(), mask, differences);
  }

  v1::Legend legend;
  v1::Records update;
  std::unique_ptr<protocol::View> view = make_view();
};

TEST_F(WrittenRecords, ALaterReleasesColumnsEventsAndFieldsArePassedOver) {
  change_unit(1U << 5U | 1U << 31U, {70, 1});
  add_event(200, 1U << 30U, {9});
  must(view->apply(update.SerializeAsString() + "\xFA\x07\x01x"));
  EXPECT_EQ(state_of(*view).units.at(0).health, 70);
  EXPECT_EQ(name_of(events_of(*view).front().kind), "unknown");
}

TEST_F(WrittenRecords, EachFaultIsRefusedByName) {
  const std::vector<std::pair<std::string, std::function<void()>>> faults{
      {"the view is at 10", [&] { update.set_tick(9); }},
      {"not an update", [&] { update.set_legend("x"); }},
      {"to remove is not there", [&] { update.mutable_units()->add_removed(1); }},
      {"there already", [&] { update.mutable_units()->add_added(5); }},
      {"out of order", [&] { update.mutable_units()->add_added(0); }},
      {"more than 262144 rows", [&] { update.mutable_units()->mutable_added()->Resize(262'144, 6); }},
      {"do not match the rows", [&] { change_unit(3, {1}); }},
      {"to change is not there", [&] { change_unit(0, {}), change_unit(0, {}); }},
      {"out of range", [&] { change_unit(1, {max_coordinate + 1}); }},
      {"legend lacks", [&] { change_unit(1U << 9U, {1}); }},
      {"do not match their events", [&] { add_event(0, 1, {}); }},
      {"more than 524288 events", [&] { update.mutable_events()->mutable_kinds()->Resize(524'289, 0); }},
      {"of kind 256", [&] { add_event(256, 0, {}); }},
      {"not of their ticks", [&] { add_event(0, 1, {-3}); }},
      {"not of their ticks", [&] { add_event(0, 1, {1}); }},
      {"an event has", [&] { add_event(0, 1U << 6U, {1}); }},
      {"is not in flight", [&] { add_event(v1::EVENT_KIND_DETONATION, 2, {4}); }},
      {"begins twice", [&] { add_event(0, 2, {4}), add_event(0, 0, {}); }},
  };
  for (const auto& [words, spoil] : faults) {
    must(view->load(keyframe()));
    update.Clear();
    update.set_tick(13);
    spoil();
    EXPECT_THAT(error_of(view->apply(update.SerializeAsString())), HasSubstr(words));
    EXPECT_THAT(error_of(view->apply("")), HasSubstr("no keyframe"));
  }
}

TEST_F(WrittenRecords, ALegendIsBoundedAndSafeToPrint) {
  EXPECT_THAT(error_of(view->load(update.SerializeAsString())), HasSubstr("no legend"));
  EXPECT_THAT(error_of(view->load(Bytes(max_records_bytes + 1, 'x'))), HasSubstr("records are over"));
  legend.mutable_unit_types(0)->set_name("\x1B[2J");
  must(view->load(keyframe()));
  EXPECT_EQ(state_of(*view).legend.unit_types.at(0).name, "?[2J");
  legend.set_fog_cell(0);
  EXPECT_THAT(error_of(view->load(keyframe())), HasSubstr("no possible size"));
  while (legend.seats_size() <= 255) legend.add_seats();
  EXPECT_THAT(error_of(view->load(keyframe())), HasSubstr("too many seats"));
  legend.mutable_weapons(0)->set_name(std::string(max_legend_bytes, 'x'));
  EXPECT_THAT(error_of(view->load(keyframe())), HasSubstr("legend is over"));
}

}  // namespace
}  // namespace muster::frontline::records
