#include "protocol/terms.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "protocol/game.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace muster::protocol {
namespace {

constexpr Duration usual_checksum_interval = std::chrono::milliseconds(250);

Result<> check_terms(const v1::GameTerms& terms) {
  if (terms.tick_us() < least_tick_us || terms.tick_us() > max_tick_us) {
    return fail("a tick of {} microseconds is not allowed; give from {} to {}", terms.tick_us(),
                least_tick_us, max_tick_us);
  }
  if (const auto most = max_checksum_interval / Duration(terms.tick_us()); terms.checksum_interval() > most) {
    return fail("checksums can be at most {} s apart, which is {} of these ticks",
                max_checksum_interval.count(), most);
  }
  if (terms.settings().size() > max_game_settings_bytes)
    return fail("the game's settings are over the limit of {} bytes", max_game_settings_bytes);
  if (terms.content_hash().size() > max_content_hash_bytes)
    return fail("the content hash is over the limit of {} bytes", max_content_hash_bytes);
  return {};
}

Result<> check_frame_of_match(const v1::MatchSettings& settings) {
  if (settings.seats().empty() || std::cmp_greater(settings.seats_size(), max_seats))
    return fail("a match has from 1 to {} seats, not {}", max_seats, settings.seats_size());
  if (settings.enforce_fog())
    return fail("fog cannot be enforced in {}, since every client simulates all of it", settings.game());
  if (!settings.mission().empty() || !settings.career().empty())
    return fail("{} has no missions or careers on this server", settings.game());
  return {};
}

// Hands out one of the numbers that seats have.
class SeatNumbers {
 public:
  Result<> note(std::string_view what, std::uint32_t number, bool shared) {
    if (number >= max_seats)
      return fail("there is no {} {}; they count from 0 to {}", what, number, max_seats - 1);
    if (!taken_.insert(number).second && !shared) return fail("two seats have {} {}", what, number);
    return {};
  }

  std::uint32_t take() {
    std::uint32_t number = 0;
    while (!taken_.insert(number).second) ++number;
    return number;
  }

 private:
  std::set<std::uint32_t> taken_;
};

Result<> complete_seats(const v1::MatchSettings& asked, v1::MatchSettings& complete) {
  SeatNumbers teams;
  SeatNumbers starts;
  SeatNumbers colours;
  for (const v1::SeatSettings& seat : asked.seats()) {
    Result<> sound;
    if (seat.has_team()) sound = teams.note("team", seat.team(), true);
    if (sound && seat.has_start()) sound = starts.note("start", seat.start(), false);
    if (sound && seat.has_colour()) sound = colours.note("colour", seat.colour(), false);
    if (!sound) return sound;
  }
  for (const v1::SeatSettings& seat : asked.seats()) {
    v1::SeatSettings& made = *complete.add_seats();
    made.set_player(seat.player().empty() ? std::string(human_player) : lower_case(seat.player()));
    made.set_team(seat.has_team() ? seat.team() : teams.take());
    made.set_start(seat.has_start() ? seat.start() : starts.take());
    made.set_colour(seat.has_colour() ? seat.colour() : colours.take());
    made.set_data(seat.data());
  }
  return {};
}

}  // namespace

Result<> check_game_id(std::string_view id) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
  if (!id.empty() && id.size() <= max_name_bytes && id.find_first_not_of(allowed) == std::string_view::npos)
    return {};
  return fail("'{}' is not a game's id, which is 1 to {} ASCII letters, digits, '.', '_' and '-'",
              printable(id, max_name_bytes), max_name_bytes);
}

Result<v1::Launch> launch_from_terms(const v1::MatchSettings& settings) {
  const v1::GameTerms& terms = settings.terms();
  // Fresh messages, so that no unknown field rides to every member.
  v1::Launch launch;
  v1::MatchSettings& complete = *launch.mutable_settings();
  const auto sound = check_game_id(settings.game())
                         .and_then([&] { return check_terms(terms); })
                         .and_then([&] { return check_frame_of_match(settings); })
                         .and_then([&] { return complete_seats(settings, complete); });
  if (!sound) return pass_on(sound);
  launch.set_game(settings.game());
  launch.set_rules_version(terms.rules_version());
  launch.set_tick_us(terms.tick_us());
  complete.set_game(settings.game());
  complete.set_map(printable(settings.map(), max_name_bytes));
  complete.set_rules(printable(settings.rules(), max_name_bytes));
  complete.set_seed(settings.seed());
  complete.set_watcher_delay_s(settings.watcher_delay_s());

  v1::GameTerms& kept = *complete.mutable_terms();
  kept.set_rules_version(terms.rules_version());
  kept.set_tick_us(terms.tick_us());
  kept.set_settings(terms.settings());
  kept.set_content_hash(terms.content_hash());
  kept.set_checksum_interval(terms.checksum_interval() != 0
                                 ? terms.checksum_interval()
                                 : ticks_near(usual_checksum_interval, Duration(terms.tick_us())));
  kept.set_input_every_tick(terms.input_every_tick());
  kept.set_snapshots(terms.snapshots());
  return launch;
}

Tick ticks_near(Duration time, Duration tick_length) {
  return static_cast<Tick>(
      std::max<Duration::rep>(1, (time + tick_length / 2) / std::max(tick_length, Duration(1))));
}

}  // namespace muster::protocol
