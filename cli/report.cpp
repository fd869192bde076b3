#include "cli/report.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "games/frontline/game.hpp"
#include "games/frontline/mission/launch.hpp"
#include "games/frontline/v1/mission.pb.h"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"

namespace muster::cli {
namespace {

std::string scalar_text(const Json& value) {
  if (value.is_null()) return "none";
  return value.is_string() ? printable(value.get<std::string>()) : value.dump();
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as our own reports.
std::string one_line(const Json& value) {
  if (!value.is_object()) return scalar_text(value);
  std::string line;
  for (const auto& [key, member] : value.items()) {
    if (member.is_null() || (member.is_object() && member.empty())) continue;
    line += fmt::format("{}{} {}", line.empty() ? "" : ", ", key,
                        member.is_object() ? '(' + one_line(member) + ')' : scalar_text(member));
  }
  return line.empty() ? "none" : line;
}

template <class T>
Json or_null(bool present, const T& value) {
  return present ? Json(value) : Json();
}

Json package_json(const v1::SeatSettings& seat) {
  if (!seat.has_package()) return {};
  const v1::Package& package = seat.package();
  Json options = Json::object();
  for (const v1::Option& option : seat.options()) options[printable(option.name())] = option.value();
  return {{"id", package.id()},
          {"version", package.version()},
          {"digest", package.digest()},
          {"level", package.level()},
          {"options", std::move(options)}};
}

// Of a follower of records, or of a match that was cut short, there may be no result.
void add_mission(Json& facts, const v1::MatchSettings& settings, const v1::Standing& standing) {
  using MissionResult = frontline::v1::MissionResult;
  facts["mission"] = settings.mission();
  facts["options"] = Json::object();
  for (const v1::Option& option : settings.options())
    facts["options"][printable(option.name())] = option.value();
  MissionResult result;
  if (standing.outcome().empty() || !result.ParseFromString(standing.outcome())) return;
  const bool decided = result.outcome() != MissionResult::OUTCOME_UNDECIDED;
  facts["outcome"] =
      or_null(decided, result.outcome() == MissionResult::OUTCOME_SUCCESS ? "success" : "failure");
  facts["reason"] = result.reason();
  facts["grade"] = or_null(decided, result.grade());
  facts["grade_name"] = or_null(decided, result.grade_name());
  facts["objectives"] = Json::array();
  for (const MissionResult::Objective& objective : result.objectives()) {
    const char* const state = objective.state() == MissionResult::Objective::STATE_MET ? "met" : "failed";
    facts["objectives"].push_back(
        {{"text", objective.text()},
         {"required", objective.required()},
         {"state", objective.state() == MissionResult::Objective::STATE_OPEN ? "open" : state}});
  }
  facts["roster"] = Json::array();
  for (const MissionResult::Member& member : result.roster()) {
    facts["roster"].push_back({{"name", member.name()},
                               {"destroyed", member.destroyed()},
                               {"condition", member.condition()},
                               {"crew_health", member.crew_health()},
                               {"kills", member.kills()}});
  }
  facts["salvage"] = {{"credits", result.salvage_credits()}, {"weapons", Json::object()}};
  Json& weapons = facts["salvage"]["weapons"];
  for (const std::string& name : result.salvage_weapons())
    weapons[printable(name)] = weapons.value(printable(name), 0) + 1;
  facts["counters"] = Json::object();
  for (int number = frontline::mission::first_free_counter; number < result.counters_size(); ++number) {
    if (result.counters(number) != 0) facts["counters"][std::to_string(number)] = result.counters(number);
  }
}

}  // namespace

void Report::add_position(Tick tick, Checksum checksum) {
  facts["ticks"] = tick;
  facts["checksum"] = to_hex(checksum);
}

void Report::add_checksum(const char* key, std::optional<Checksum> checksum) {
  facts[key] = checksum ? Json(to_hex(*checksum)) : Json();
}

void Report::add_ending(const std::optional<v1::Ending>& ending) {
  facts["ending"] = ending ? Json(protocol::name_of(*ending)) : Json();
}

void Report::add_match(const v1::MatchSettings& settings, const v1::Standing& standing) {
  facts["winner"] = or_null(standing.has_winner(), standing.winner());
  facts["map"] = settings.map();
  facts["rules"] = settings.rules();
  facts["seed"] = settings.seed();
  if (settings.game().empty() && !settings.mission().empty()) add_mission(facts, settings, standing);
  facts["seats"] = Json::array();
  for (int index = 0; index < settings.seats_size(); ++index) {
    const v1::SeatSettings& seat = settings.seats(index);
    const bool tallied = index < standing.seats_size();
    const v1::SeatTally tally = tallied ? standing.seats(index) : v1::SeatTally{};
    facts["seats"].push_back({{"player", seat.player()},
                              {"name", text_or_null(seat.name())},
                              {"team", seat.team()},
                              {"start", seat.start()},
                              {"units_built", or_null(tallied, tally.units_built())},
                              {"units_alive", or_null(tallied, tally.units_alive())},
                              {"kills", or_null(tallied, tally.kills())},
                              {"stopped", text_or_null(tally.stopped())},
                              {"full_awareness", seat.full_awareness()},
                              {"package", package_json(seat)}});
  }
  if (!standing.has_rounds()) return;
  const v1::RoundTally& rounds = standing.rounds();
  facts["rounds"] = {{"launched", rounds.launched()},
                     {"detonated", rounds.detonated()},
                     {"fizzled", rounds.fizzled()},
                     {"in_flight", rounds.in_flight()},
                     {"missiles", rounds.missiles()}};
}

void Report::add_clients(std::span<const client::PeerReport> clients) {
  client::PeerReport all;
  std::map<muster_feed, double> busiest;
  for (const client::PeerReport& one : clients) {
    all.desyncs += one.desyncs;
    all.repairs += one.repairs;
    all.reconnects += one.reconnects;
    all.round_checks += one.round_checks;
    all.round_mismatches += one.round_mismatches;
    if (one.first_desync_tick && (!all.first_desync_tick || one.first_desync_tick < all.first_desync_tick)) {
      all.first_desync_tick = one.first_desync_tick;
    }
    all.orders_sent += one.orders_sent;
    all.orders_applied += one.orders_applied;
    all.orders_refused += one.orders_refused;
    all.order_delay.merge(one.order_delay);
    busiest[one.feed] = std::max(busiest[one.feed], one.bytes_received_per_s);
  }
  facts["desyncs"] = all.desyncs;
  facts["repairs"] = all.repairs;
  facts["reconnects"] = all.reconnects;
  facts["first_desync_tick"] = value_or_null(all.first_desync_tick);
  facts["orders_sent"] = all.orders_sent;
  facts["orders_applied"] = all.orders_applied;
  facts["orders_refused"] = all.orders_refused;
  add_times("order_delay_ms", all.order_delay);
  // Of the plain lockstep feed, if anybody was on it.
  facts["bytes_received_per_s"] = std::llround(busiest.empty() ? 0 : busiest.begin()->second);
  if (busiest.contains(MUSTER_FEED_RECORDS))
    facts["record_bytes_received_per_s"] = std::llround(busiest[MUSTER_FEED_RECORDS]);
  if (busiest.contains(MUSTER_FEED_LOCKSTEP_WITH_ROUNDS)) {
    facts["round_checks"] = all.round_checks;
    facts["round_mismatches"] = all.round_mismatches;
  }
}

void Report::add_ticking(const server::Statistics& statistics) {
  facts["late_ticks"] = statistics.late_ticks;
  add_times("tick_ms", statistics.tick_time);
}

void Report::add_times(const char* key, const Histogram& times) {
  const auto in_ms = [&](unsigned percent) {
    return or_null(times.count() > 0, static_cast<double>(times.percentile(percent).count()) / 1000);
  };
  facts[key] = {{"p50", in_ms(50)}, {"p99", in_ms(99)}};
}

std::string Report::as_table() const {
  std::string table;
  const auto add_row = [&](const std::string& label, const Json& value) {
    table += fmt::format("{:<22}{}\n", label, one_line(value));
  };
  for (const auto& [key, value] : facts.items()) {
    if (!value.is_array()) {
      add_row(key, value);
      continue;
    }
    for (std::size_t index = 0; index < value.size(); ++index)
      add_row(fmt::format("{}[{}]", key, index), value[index]);
  }
  return table;
}

std::string Report::as_json() const {
  Json all = facts;
  all.update(details);
  if (failure) all["error"] = failure->message;
  // A path in an error need not be UTF-8.
  return all.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string game_id(std::string_view in_settings) {
  return std::string(in_settings.empty() ? frontline::Frontline().id() : in_settings);
}

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

double rounded(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(value * scale) / scale;
}

void note_stop(v1::Standing& standing, const client::PeerReport& client) {
  if (client.seat && !client.stopped.empty() && std::cmp_less(raw(*client.seat), standing.seats_size()))
    standing.mutable_seats(static_cast<int>(raw(*client.seat)))->set_stopped(client.stopped);
}

}  // namespace muster::cli
