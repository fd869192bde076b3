#include "client-lib/config.hpp"

#include <span>

#include "protocol/game.hpp"
#include "protocol/identity.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace muster::client {
namespace {

static_assert(MUSTER_MAX_SEATS == protocol::max_seats);
static_assert(MUSTER_MAX_ORDER_BYTES == protocol::max_order_bytes);
static_assert(MUSTER_MAX_INPUT_BYTES == protocol::max_input_bytes);
static_assert(MUSTER_MAX_CHAT_BYTES == protocol::max_chat_bytes);

constexpr std::size_t first_seat_size = offsetof(muster_seat, start) + sizeof(int32_t);
constexpr std::size_t first_match_size = offsetof(muster_match, watcher_delay_s) + sizeof(uint32_t);
constexpr std::size_t first_options_size =
    offsetof(muster_room_options, refuse_orders_in_pause) + sizeof(int32_t);
constexpr std::size_t first_terms_size = offsetof(muster_terms, relayed) + sizeof(int32_t);
constexpr std::size_t max_player_options = 64;
constexpr std::size_t max_setting_bytes = 256;

// Null and empty both leave the choice to the server.
Result<> copy_name(std::string_view what, const char* name, std::string& out) {
  if (name == nullptr || *name == '\0') return {};
  out = name;
  return check_name(what, out);
}

Result<> copy_pairs(const muster_option* options, std::size_t count, std::string_view owner,
                    google::protobuf::RepeatedPtrField<v1::Option>& out) {
  if (count > max_player_options) return fail("a {} has at most {} options", owner, max_player_options);
  if (count > 0 && options == nullptr) return fail("muster_{}.options is null", owner);
  for (const muster_option& option : std::span(options, count)) {
    v1::Option& added = *out.Add();
    auto copied =
        copy_text("an option's name", option.name, max_setting_bytes, *added.mutable_name()).and_then([&] {
          return copy_text("an option's value", option.value, max_setting_bytes, *added.mutable_value());
        });
    if (!copied) return copied;
  }
  return {};
}

Result<> copy_terms(const muster_terms& given, v1::MatchSettings& settings) {
  const auto terms = read_sized(given, first_terms_size, "muster_terms");
  if (!terms) return pass_on(terms);
  v1::GameTerms& out = *settings.mutable_terms();
  out.set_rules_version(terms->rules_version);
  out.set_tick_us(terms->tick_us);
  out.set_checksum_interval(terms->checksum_interval);
  out.set_input_every_tick(terms->input_every_tick != 0);
  out.set_snapshots(terms->snapshots != 0);
  return copy_name("game's name", terms->game, *settings.mutable_game())
      .and_then([&] {
        return copy_bytes("muster_terms.settings", {terms->settings, terms->settings_size},
                          protocol::max_game_settings_bytes, *out.mutable_settings());
      })
      .and_then([&] {
        return copy_bytes("muster_terms.content_hash", {terms->content_hash, terms->content_hash_size},
                          protocol::max_content_hash_bytes, *out.mutable_content_hash());
      });
}

Result<> add_seat(const muster_seat& given, v1::MatchSettings& settings) {
  const auto seat = read_sized(given, first_seat_size, "muster_seat");
  if (!seat) return pass_on(seat);
  if (seat->team < MUSTER_NONE || seat->start < MUSTER_NONE)
    return fail("a seat's team or start is negative");
  v1::SeatSettings& out = *settings.add_seats();
  if (seat->team != MUSTER_NONE) out.set_team(static_cast<std::uint32_t>(seat->team));
  if (seat->start != MUSTER_NONE) out.set_start(static_cast<std::uint32_t>(seat->start));
  if (seat->has_colour != 0) out.set_colour(seat->colour);
  return copy_pairs(seat->options, seat->option_count, "seat", *out.mutable_options())
      .and_then([&] {
        return copy_bytes("muster_seat.data", {seat->data, seat->data_size}, protocol::max_seat_data_bytes,
                          *out.mutable_data());
      })
      .and_then([&] {
        return copy_text("a seat's player", seat->player, max_setting_bytes, *out.mutable_player());
      });
}

Result<> add_seats(const muster_match& match, v1::MatchSettings& settings) {
  if (match.seat_count > protocol::max_seats || match.humans > protocol::max_seats - match.seat_count)
    return fail("a match has at most {} seats", protocol::max_seats);
  if (match.seat_count > 0 && match.seats == nullptr) return fail("muster_match.seats is null");
  for (std::size_t index = 0; index < match.seat_count; ++index) {
    // The array's stride is the caller's sizeof, not ours.
    const char* const seat = reinterpret_cast<const char*>(match.seats) + (index * match.seats->size);
    if (auto added = add_seat(*reinterpret_cast<const muster_seat*>(seat), settings); !added) return added;
  }
  for (std::size_t added = 0; added < match.humans; ++added)
    settings.add_seats()->set_player(std::string(protocol::human_player));
  return {};
}

// A caller that gives terms need not repeat in its config what it simulates.
Result<> copy_simulated(const muster_config& config, v1::Hello& hello) {
  v1::MatchSettings created;
  if (config.game == nullptr && config.create != nullptr) {
    if (auto copied = copy_match(*config.create, created); !copied) return copied;
  }
  if (created.has_terms()) {
    if (created.game().empty()) return fail("neither muster_terms nor muster_config names the game");
    hello.set_game(created.game());
    hello.set_rules_version(created.terms().rules_version());
    hello.set_content_hash(created.terms().content_hash());
    return {};
  }
  hello.set_rules_version(config.rules_version);
  return copy_name("game's name", config.game, *hello.mutable_game()).and_then([&] {
    return copy_bytes("muster_config.content_hash", {config.content_hash, config.content_hash_size},
                      protocol::max_content_hash_bytes, *hello.mutable_content_hash());
  });
}

}  // namespace

Result<> check_size(std::size_t size, std::size_t least, std::string_view name) {
  if (size < least || size > max_struct_bytes || size % alignof(std::int32_t) != 0)
    return fail("{0}.size must be set to sizeof({0})", name);
  return {};
}

Result<> check_unknown_fields(BytesView whole, std::size_t known, std::string_view name) {
  if (whole.find_first_not_of('\0', known) == BytesView::npos) return {};
  return fail("{} has a field set that this library does not know; the program needs a later one", name);
}

Result<> copy_bytes(std::string_view what, muster_bytes bytes, std::size_t max_bytes, Bytes& out) {
  if (bytes.data == nullptr && bytes.size > 0) return fail("{} is null", what);
  if (bytes.size > max_bytes)
    return fail("{} of {} bytes is over the limit of {}", what, bytes.size, max_bytes);
  out = view_of(bytes.data, bytes.size);
  return {};
}

Result<> copy_text(std::string_view what, const char* text, std::size_t max_bytes, std::string& out) {
  out = text != nullptr ? text : "";
  if (out.size() > max_bytes) return fail("{} is at most {} bytes long", what, max_bytes);
  if (printable(out, max_bytes) != out) return fail("{} must be UTF-8 without control characters", what);
  return {};
}

Result<> copy_options(const muster_room_options& given, v1::RoomOptions& out) {
  const auto options = read_sized(given, first_options_size, "muster_room_options");
  if (!options) return pass_on(options);
  if (!v1::RoomOptions::Start_IsValid(options->start))
    return fail("{} is not a muster_start", options->start);
  if (options->pauses < MUSTER_NONE || options->pause_seconds < MUSTER_NONE)
    return fail("a budget of pauses is negative");
  out.set_start(static_cast<v1::RoomOptions::Start>(options->start));
  if (options->pauses != 0) out.set_pauses(static_cast<std::uint32_t>(std::max(options->pauses, 0)));
  if (options->pause_seconds != 0)
    out.set_pause_seconds(static_cast<std::uint32_t>(std::max(options->pause_seconds, 0)));
  out.set_refuse_orders_in_pause(options->refuse_orders_in_pause != 0);
  return {};
}

Result<> copy_match(const muster_match& given, v1::MatchSettings& settings) {
  const auto match = read_sized(given, first_match_size, "muster_match");
  if (!match) return pass_on(match);
  settings.set_seed(match->seed);
  settings.set_enforce_fog(match->enforce_fog != 0);
  settings.set_watcher_delay_s(match->watcher_delay_s);
  return add_seats(*match, settings)
      .and_then([&] { return copy_name("map's name", match->map, *settings.mutable_map()); })
      .and_then([&] { return copy_name("ruleset's name", match->rules, *settings.mutable_rules()); })
      .and_then([&] { return copy_name("mission's name", match->mission, *settings.mutable_mission()); })
      .and_then([&] { return copy_name("career's id", match->career, *settings.mutable_career()); })
      .and_then([&] {
        return copy_pairs(match->options, match->option_count, "match", *settings.mutable_options());
      })
      .and_then([&] { return match->terms != nullptr ? copy_terms(*match->terms, settings) : Result<>{}; });
}

Result<v1::Hello> hello_of(const muster_config& config) {
  v1::Hello hello;
  hello.set_protocol_version(protocol::version);
  hello.set_instance(protocol::random_word() | 1U);
  if (const auto copied = copy_name("player's name", config.name, *hello.mutable_name()); !copied)
    return pass_on(copied);
  if (const auto copied = copy_simulated(config, hello); !copied) return pass_on(copied);
  return copy_text("the server's password", config.server_password, protocol::max_password_bytes,
                   *hello.mutable_password())
      .map([&] { return hello; });
}

Result<v1::Join> join_of(const muster_config& config) {
  v1::Join join;
  switch (config.role) {
    case MUSTER_ROLE_LOBBY:
    case MUSTER_ROLE_ANY: join.set_role(v1::Join::ROLE_ANY); break;
    case MUSTER_ROLE_WATCHER: join.set_role(v1::Join::ROLE_WATCHER); break;
    case MUSTER_ROLE_GIVEN_SEAT: join.set_seat(config.seat); [[fallthrough]];
    case MUSTER_ROLE_PLAYER: join.set_role(v1::Join::ROLE_PLAYER); break;
    default: return fail("{} is not a muster_role", config.role);
  }
  if (!v1::Feed_IsValid(config.feed)) return fail("{} is not a muster_feed", config.feed);
  join.set_feed(static_cast<v1::Feed>(config.feed));
  switch (config.view) {
    case MUSTER_VIEW_USUAL: break;
    case MUSTER_VIEW_EVERYTHING: join.set_everything(true); break;
    case MUSTER_VIEW_TEAM: join.set_team(config.view_team); break;
    default: return fail("{} is not a muster_view", config.view);
  }
  if (const auto copied = copy_name("room's name", config.room, *join.mutable_room()); !copied)
    return pass_on(copied);
  if (config.create != nullptr) {
    if (const auto copied = copy_match(*config.create, *join.mutable_create()); !copied)
      return pass_on(copied);
  }
  if (config.create != nullptr && config.room_options != nullptr) {
    if (const auto copied = copy_options(*config.room_options, *join.mutable_options()); !copied)
      return pass_on(copied);
  }
  if (config.reserved != 0) return fail("muster_config.reserved must be 0");
  join.set_create_if_missing(config.create != nullptr && config.create_if_missing != 0);
  return copy_text("the room's password", config.room_password, protocol::max_password_bytes,
                   *join.mutable_password())
      .and_then([&] {
        return copy_bytes("muster_config.seat_data", {config.seat_data, config.seat_data_size},
                          protocol::max_seat_data_bytes, *join.mutable_seat_data());
      })
      .map([&] { return join; });
}

}  // namespace muster::client
