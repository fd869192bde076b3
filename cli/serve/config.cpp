#include "cli/serve/config.hpp"

#include "games/relay/game.hpp"

namespace muster::cli::hosting {

server::ServerOptions Config::server_options() const {
  server::ServerOptions options;
  options.name = name;
  options.password = password;
  options.speed = speed;
  options.max_rooms = max_rooms;
  options.max_rooms_per_address = max_rooms_per_address;
  options.max_watchers_per_room = max_watchers_per_room;
  options.max_careers = max_careers;
  options.max_careers_per_key = max_careers_per_key;
  if (max_bandwidth_mbit > 0)
    options.max_bytes_per_s = static_cast<std::uint64_t>(max_bandwidth_mbit * 1e6 / 8);
  options.chat_rate = {.per_second = chat_per_s, .burst = chat_burst};
  options.orders = {.per_tick = orders_per_tick, .bytes_per_tick = order_bytes_per_tick};
  options.creators = creators;
  options.referees = referees;
  options.casters = casters;
  options.loading_time = std::chrono::seconds(loading_time);
  options.max_time_empty = std::chrono::seconds(max_time_empty);
  options.watcher_delay_s = watcher_delay;
  options.stand_in_after = std::chrono::seconds(stand_in_after);
  if (stand_in_after == 0) options.stand_in_after.reset();
  options.relay = relay::make_game();
  options.relayed_games = relay_games;
  options.max_relay_log_bytes = std::size_t{max_relay_log_mb} * 1'000'000;
  return options;
}

web::HttpOptions Config::http_options() const {
  web::HttpOptions options;
  options.bind = bind;
  options.port = port;
  if (!certificate.empty()) options.certificate = certificate;
  if (!certificate_key.empty()) options.key = certificate_key;
  if (!page_dir.empty()) options.page_dir = page_dir;
  options.allowed_origins = origins;
  options.trusted_proxies = trusted_proxies;
  options.limits.connections = max_page_connections;
  options.limits.connections_per_address = max_page_connections_per_address;
  return options;
}

replay::Retention Config::retention() const {
  replay::Retention kept;
  if (keep_replays_days > 0) kept.max_age = std::chrono::days(keep_replays_days);
  if (keep_replays_mb > 0) kept.max_bytes = std::uint64_t{keep_replays_mb} * 1'000'000;
  return kept;
}

}  // namespace muster::cli::hosting
