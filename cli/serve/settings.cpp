#include "cli/serve/settings.hpp"

#include <algorithm>
#include <cctype>

#include "cli/serve/config.hpp"
#include "protocol/limits.hpp"
#include "protocol/terms.hpp"
#include "server/web/networks.hpp"

namespace muster::cli::hosting {
namespace {

constexpr Applies reload = Applies::on_reload;
constexpr Applies restart = Applies::on_restart;
constexpr std::uint32_t seconds_in_a_day = 86'400;
// ENet numbers its peers with 12 bits.
constexpr std::uint32_t most_links = 4095;

// A kind of value, and the member that takes it.
struct Field {
  Shape shape;
  std::string_view value_name;
  std::function<Result<>(Config&, const Words&)> read;
  std::string_view item_name{};
};

template <class T>
Field word(T Config::* member, std::string_view value_name, const auto& parse, Shape shape = Shape::word) {
  return {shape, value_name, [member, parse](Config& config, const Words& words) {
            return parse(words.front()).map([&](auto value) {
              config.*member = static_cast<T>(std::move(value));
            });
          }};
}

template <class T>
Field list(T Config::* member, std::string_view item_name, std::string_view value_name, auto parse) {
  const auto read = [member, parse](Config& config, const Words& words) {
    return parse(words).map([&](auto value) { config.*member = std::move(value); });
  };
  return {Shape::list, value_name, read, item_name};
}

Field count(std::uint32_t Config::* member, std::uint32_t least, std::uint32_t most,
            std::string_view value_name = "N") {
  return word(member, value_name, [=](std::string_view text) { return read_count(text, least, most); });
}

Field amount(double Config::* member, double least, double most) {
  return word(member, "X", [=](std::string_view text) { return read_amount(text, least, most); });
}

Field toggle(bool Config::* member) {
  return word(member, "", &read_toggle, Shape::toggle);
}

template <class Choice>
Field choice(Choice Config::* member, const Words& names) {
  return word(member, "NAME", [names](std::string_view text) { return read_choice(text, names); });
}

Field path(std::string Config::* member, std::string_view value_name) {
  return word(
      member, value_name, [](const std::string& text) { return Result<std::string>(text); }, Shape::path);
}

Result<std::string> read_host(std::string_view text) {
  std::string host(trim(text));
  const auto in_a_name = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '.' || letter == '-';
  };
  if (web::is_ip_address(host) || (!host.empty() && std::ranges::all_of(host, in_a_name))) return host;
  return fail("expected an address without a port, such as 127.0.0.1, found '{}'", printable(text, 80));
}

Result<std::uint16_t> read_port(std::string_view text) {
  return read_count<std::uint16_t>(text, 0, 65'535);
}

Result<std::optional<std::uint16_t>> read_port_or_off(std::string_view text) {
  if (read_choice(text, {"off", "false"})) return std::nullopt;
  if (const auto port = read_port(text)) return *port;
  return fail("expected a port from 0 to 65535, or off, found '{}'", printable(text, 40));
}

Result<std::optional<std::vector<protocol::Fingerprint>>> read_creators(const Words& words) {
  if (words.size() == 1 && read_choice(words.front(), {"anybody"})) return std::nullopt;
  if (words.size() == 1 && read_choice(words.front(), {"nobody"})) return read_keys({});
  return read_keys(words);
}

Result<std::optional<Words>> read_relay_games(const Words& words) {
  if (words.size() == 1 && read_choice(words.front(), {"any"})) return std::nullopt;
  if (words.size() == 1 && read_choice(words.front(), {"none", "off", "false"})) return Words{};
  Words ids;
  for (const std::string& id : words) {
    if (const auto valid = protocol::check_game_id(ids.emplace_back(trim(id))); !valid) return pass_on(valid);
  }
  return ids;
}

Result<Words> read_origins(const Words& words) {
  for (const std::string& origin : words) {
    if (const auto valid = web::canonical_origin(origin); !valid) return pass_on(valid);
  }
  return words;
}

Result<Words> read_proxies(const Words& words) {
  if (words.size() == 1 && read_choice(words.front(), {"none"})) return Words{};
  return web::Networks::parse(words).map([&](const web::Networks&) { return words; });
}

// It becomes a part of a URL.
Result<std::string> read_counter_name(std::string_view text) {
  if (read_choice(text, {"off"})) return "";
  if (text.empty() || safe_file_name(text) != lower_case(text))
    return fail("expected letters, digits, '.', '-' and '_', found '{}'", printable(text, 80));
  return std::string(text);
}

class Table {
 public:
  void begin(std::string_view section) { section_ = section; }

  void add(std::string key, std::string_view usual, Applies applies, Field field, std::string_view help) {
    rows.push_back({std::move(key), usual, applies, help, section_, field.shape, field.value_name,
                    std::move(field.read), field.item_name});
  }

  std::vector<Setting> rows;

 private:
  std::string_view section_;
};

void add_server(Table& table) {
  table.begin("Server");
  table.add("name", "Muster", reload, word(&Config::name, "NAME", &read_name),
            "What lists of servers call it");
  table.add(
      "password", "", reload, word(&Config::password, "TEXT", &read_password),
      "What a client must give to connect. Other users of the machine can read a flag, so prefer a file");
  table.add("password_file", "", reload, path(&Config::password_file, "FILE"),
            "A file that holds the password");
  table.add("data_dir", "", restart, path(&Config::data_dir, "DIR"),
            "Holds the key, database, replays and content. By default ~/.local/share/muster");
  table.add("bind", "0.0.0.0", restart, word(&Config::bind, "ADDR", &read_host),
            "The IPv4 address to listen on");
  table.add("port", "27420", restart, word(&Config::port, "N", &read_port),
            "The UDP and TCP port; 0 picks a free one");
  table.add("query", "true", restart, toggle(&Config::query),
            "Answer server browsers and searches of the LAN");
  table.add("demo", "false", restart, toggle(&Config::demo),
            "Keep a computer-only match running in the room 'demo'");
  table.add("speed", "1", restart, amount(&Config::speed, 0.1, 1000), "Game seconds to a real one");
}

void add_people(Table& table) {
  table.begin("People");
  table.add("creators", "anybody", reload, list(&Config::creators, "creator", "KEY", read_creators),
            "The keys that may create rooms, or anybody, or nobody. A key is a fingerprint of 64 hexadecimal "
            "digits, as 'muster admin players' shows it");
  table.add(
      "referees", "", reload, list(&Config::referees, "referee", "KEY", read_keys),
      "The keys that may run any room. They create rooms, reserve seats, pause freely and restart matches");
  table.add("casters", "", reload, list(&Config::casters, "caster", "KEY", read_keys),
            "The keys that watch without delay");
}

void add_matches(Table& table) {
  table.begin("Matches");
  table.add("watcher_delay", "0", reload,
            count(&Config::watcher_delay, 0, protocol::max_watcher_delay_s, "SECONDS"),
            "Seconds that every room's watchers are behind, at least");
  table.add("stand_in_after", "30", reload, count(&Config::stand_in_after, 0, seconds_in_a_day, "SECONDS"),
            "Seconds until a computer holds an absent player's seat; 0 is never");
  table.add("loading_time", "30", reload, count(&Config::loading_time, 1, 600, "SECONDS"),
            "Seconds that a match waits for its players to load it");
  table.add("max_time_empty", "120", reload, count(&Config::max_time_empty, 1, seconds_in_a_day, "SECONDS"),
            "Seconds that a match goes on with nobody there");
}

void add_games(Table& table) {
  table.begin("Other games");
  table.add("relay_games", "any", reload, list(&Config::relay_games, "relay_game", "ID", read_relay_games),
            "The ids of the games that the server relays without simulating them, or any, or none");
  table.add("max_relay_log_mb", "32", reload, count(&Config::max_relay_log_mb, 1, 4096),
            "Megabytes of frames that a relayed match keeps in memory, for those who join it late");
  table.add("modules", "", restart,
            list(&Config::modules, "module", "FILE", [](const Words& files) { return Result<Words>(files); }),
            "Game modules, which are shared libraries that simulate other games. Their code runs with all "
            "the server's rights");
}

void add_limits(Table& table) {
  table.begin("Limits");
  table.add("max_rooms", "256", reload, count(&Config::max_rooms, 1, 10'000), "Rooms in all");
  table.add("max_rooms_per_address", "8", reload, count(&Config::max_rooms_per_address, 1, 10'000),
            "Unfinished rooms that one address has created");
  table.add("max_watchers_per_room", "4000", reload, count(&Config::max_watchers_per_room, 0, 100'000),
            "Watchers of one room");
  table.add("max_careers", "2000", reload, count(&Config::max_careers, 0, 100'000),
            "Careers in all. Each is kept in memory, in up to 56 KiB");
  table.add("max_careers_per_key", "20", reload, count(&Config::max_careers_per_key, 1, 100),
            "Careers that one player has begun or joined");
  table.add("max_clients", "2048", restart, count(&Config::max_clients, 1, most_links),
            "Native clients in all");
  table.add("max_clients_per_address", "256", restart, count(&Config::max_clients_per_address, 1, most_links),
            "Native clients from one address. A LAN party behind one router is one address");
  table.add("max_page_connections", "900", reload, count(&Config::max_page_connections, 1, 100'000),
            "Browsers' connections in all. A tab keeps one, and opens a few more while it loads");
  table.add("max_page_connections_per_address", "64", reload,
            count(&Config::max_page_connections_per_address, 1, 100'000),
            "Browsers' connections from one address or IPv6 /64");
  table.add("handshakes_per_s", "100", restart, count(&Config::handshakes_per_s, 1, 10'000),
            "Native clients that may begin to connect in a second");
  table.add("chat_per_s", "1", reload, count(&Config::chat_per_s, 1, 1000),
            "Lines of chat from one client in a second");
  table.add("chat_burst", "5", reload, count(&Config::chat_burst, 1, 1000),
            "Lines of chat from one client at once");
  table.add("orders_per_tick", "64", reload, count(&Config::orders_per_tick, 1, 1024),
            "Orders of one seat in a tick. More wait for later ticks");
  table.add("order_bytes_per_tick", "1024", reload, count(&Config::order_bytes_per_tick, 64, 16'384),
            "Bytes of one seat's orders in a tick, on average");
  table.add(
      "max_bandwidth_mbit", "0", reload, amount(&Config::max_bandwidth_mbit, 0, 1'000'000),
      "Megabits sent in a second; 0 is no limit. Above it watchers are turned away and then dropped, and "
      "players never are");
}

void add_page(Table& table) {
  table.begin("The page");
  table.add("page", "true", restart, toggle(&Config::page), "Serve the page on the TCP port");
  table.add("certificate", "", reload, path(&Config::certificate, "FILE"),
            "Serve the page over TLS, with this PEM chain. Reload after a renewal");
  table.add("certificate_key", "", reload, path(&Config::certificate_key, "FILE"),
            "The certificate's private key");
  table.add("origins", "", reload, list(&Config::origins, "origin", "URL", read_origins),
            "Other origins of the page, such as https://play.example.org");
  table.add(
      "trusted_proxies", "loopback", reload,
      list(&Config::trusted_proxies, "trusted_proxy", "ADDR", read_proxies),
      "Reverse proxies whose X-Forwarded-For is believed. Each is an address, a range such as 172.16.0.0/12, "
      "or loopback; or write none");
  table.add("page_dir", "", restart, path(&Config::page_dir, "DIR"), "Serve this build of the page");
}

void add_upkeep(Table& table) {
  table.begin("Replays");
  table.add("keep_replays_days", "0", reload, count(&Config::keep_replays_days, 0, 36'500),
            "Remove older replays; 0 keeps them for ever");
  table.add("keep_replays_mb", "10000", reload, count(&Config::keep_replays_mb, 0, 1'000'000'000),
            "Remove the oldest replays past this size; 0 is no limit");

  table.begin("Monitoring");
  table.add("metrics_port", "off", restart, word(&Config::metrics_port, "N", &read_port_or_off),
            "A TCP port for /metrics, /healthz and /readyz, such as 27421");
  table.add("metrics_bind", "127.0.0.1", restart, word(&Config::metrics_bind, "ADDR", &read_host),
            "The metrics port's address. It asks for no password, so keep it private");
  table.add("log_level", "info", reload, choice(&Config::log_level, {"debug", "info", "warning", "error"}),
            "The least that is logged: debug, info, warning or error");
  table.add("log_format", "logfmt", restart, choice(&Config::log_format, {"logfmt", "json"}),
            "logfmt or json");
  table.add("agones", "false", restart, toggle(&Config::agones), "Report to the Agones sidecar");
  table.add("agones_counter", "rooms", restart, word(&Config::agones_counter, "NAME", &read_counter_name),
            "The GameServer's counter of rooms, or off");
}

}  // namespace

Result<> Setting::check(const Words& words) const {
  Config scratch;
  return read(scratch, words);
}

std::string Setting::flag() const {
  std::string name = "--" + (item_name.empty() ? key : std::string(item_name));
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string Setting::variable() const {
  std::string name = "MUSTER_";
  for (const char letter : key) name += static_cast<char>(std::toupper(letter));
  return name;
}

Words Setting::words_of(std::string_view text) const {
  if (shape != Shape::list) return {std::string(text)};
  Words words;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(", \t\r\n"), text.size());
    if (end > 0) words.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

const std::vector<Setting>& settings() {
  static const std::vector<Setting> all = [] {
    Table table;
    for (const auto add : {add_server, add_people, add_matches, add_games, add_limits, add_page, add_upkeep})
      add(table);
    return table.rows;
  }();
  return all;
}

}  // namespace muster::cli::hosting
