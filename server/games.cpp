#include "server/games.hpp"

#include <algorithm>

#include "protocol/terms.hpp"
#include "protocol/text.hpp"

namespace muster::server {
namespace {

const protocol::Game* simulated_game(const Context& context, std::string_view id) {
  if (id.empty() || id == context.game.id()) return &context.game;
  const auto& modules = context.options.modules;
  const auto found = std::ranges::find(modules, id, [](const auto& game) { return game->id(); });
  return found == modules.end() ? nullptr : found->get();
}

v1::MatchSettings of_game(v1::MatchSettings settings, const std::string& game, std::uint32_t version,
                          const Bytes& content_hash) {
  settings.set_game(game);
  settings.mutable_terms()->set_rules_version(version);
  settings.mutable_terms()->set_content_hash(content_hash);
  if (game.empty()) settings.clear_terms();
  return settings;
}

std::string hash_in_words(BytesView hash) {
  return hash.empty() ? "none" : to_hex(hash.substr(0, protocol::max_content_hash_bytes));
}

}  // namespace

lobby::Verdict<const protocol::Game*> find_game(const Context& context, std::string_view id) {
  if (const protocol::Game* game = simulated_game(context, id)) return game;
  const ServerOptions& options = context.options;
  if (const auto named = protocol::check_game_id(id); !named)
    return lobby::refuse(v1::Goodbye::REASON_OTHER_GAME, "{}", named.error().message);
  if (options.relay && (!options.relayed_games || std::ranges::count(*options.relayed_games, id) > 0))
    return options.relay.get();
  return lobby::refuse(v1::Goodbye::REASON_OTHER_GAME,
                       "the client plays {} and the server {}; its operator has not let it relay {}", id,
                       context.game.id(), id);
}

const protocol::Game& game_of(const Context& context, const v1::Launch& launch) {
  const protocol::Game* const game =
      protocol::is_relayed(launch) ? context.options.relay.get() : simulated_game(context, launch.game());
  return game != nullptr ? *game : context.game;
}

v1::MatchSettings in_game_of(const Context& context, const v1::Hello& hello, v1::MatchSettings settings) {
  const std::string game = hello.game() == context.game.id() ? "" : hello.game();
  return of_game(std::move(settings), game, hello.rules_version(), hello.content_hash());
}

v1::MatchSettings in_game_of(const v1::MatchSettings& room, v1::MatchSettings settings) {
  if (!settings.has_terms()) *settings.mutable_terms() = room.terms();
  return of_game(std::move(settings), room.game(), room.terms().rules_version(), room.terms().content_hash());
}

bool plays_game_of(const v1::Hello& hello, const v1::Launch& launch) {
  return hello.game().empty() ? launch.settings().game().empty() : hello.game() == launch.game();
}

lobby::Verdict<> check_can_follow(const v1::Hello& hello, std::string_view room, const v1::Launch& launch) {
  if (!plays_game_of(hello, launch)) {
    return lobby::refuse(v1::Goodbye::REASON_OTHER_GAME,
                         "room '{}' plays {}; join it with a client of that game", room, launch.game());
  }
  // The server's own game sends its content, and has records for other versions.
  if (launch.settings().game().empty()) return {};
  if (hello.rules_version() != launch.rules_version()) {
    return lobby::refuse(v1::Goodbye::REASON_OTHER_VERSION,
                         "room '{}' plays version {} of {}, and the client has version {}", room,
                         launch.rules_version(), launch.game(), hello.rules_version());
  }
  if (const Bytes& hash = launch.settings().terms().content_hash(); hello.content_hash() != hash) {
    return lobby::refuse(v1::Goodbye::REASON_OTHER_CONTENT,
                         "room '{}' plays with other game files: its content hash is {}, and the client's {}",
                         room, hash_in_words(hash), hash_in_words(hello.content_hash()));
  }
  return {};
}

}  // namespace muster::server
