#include "client-lib/client.hpp"

#include <algorithm>
#include <utility>

#include "client-lib/config.hpp"
#include "client-lib/pins.hpp"

namespace muster::client {
namespace {

namespace enet = protocol::enet;

Result<SessionPlan> plan_of(const muster_config& config, const enet::HostAndPort& server) {
  auto hello = hello_of(config);
  if (!hello) return pass_on(hello);
  auto join = join_of(config);
  if (!join) return pass_on(join);
  SessionPlan plan{fmt::format("{}:{}", server.host, server.port), std::move(*hello), std::move(*join)};
  plan.browses = config.role == MUSTER_ROLE_LOBBY;
  if (plan.browses && config.create != nullptr) return fail("MUSTER_ROLE_LOBBY creates no room");
  if (config.server_key != nullptr) {
    const auto key = protocol::Fingerprint::parse(config.server_key);
    if (!key) return pass_on(key);
    plan.pin = *key;
  }
  if (config.reconnect_s < MUSTER_NONE) return fail("muster_config.reconnect_s is negative");
  if (config.reconnect_s == MUSTER_NONE) plan.reconnect_for.reset();
  if (config.reconnect_s > 0) plan.reconnect_for = std::chrono::seconds(config.reconnect_s);
  return plan;
}

// Reads the player's key and the server's pin, and arranges for a new pin and for content to be kept.
Result<protocol::Identity> use_data_dir(const std::filesystem::path& data_dir,
                                        const enet::HostAndPort& server, SessionPlan& plan) {
  plan.cache.emplace(data_dir / "content-cache");
  const std::filesystem::path path = pin_path(data_dir, server);
  plan.remember_key = [path](const protocol::Fingerprint& key) { return write_pin(path, key); };
  if (!plan.pin) {
    const auto pinned = read_pin(path);
    if (!pinned) return pass_on(pinned);
    plan.pin = *pinned;
    plan.pin_advice = fmt::format("If its operator confirms the new key, remove {}", path.string());
    if (plan.pin) plan.remember_key = nullptr;
  }
  return player_key_in(data_dir);
}

}  // namespace

Result<protocol::Identity> player_key_in(const std::filesystem::path& data_dir) {
  return protocol::Identity::load_or_create(data_dir / "player-key.pem");
}

Outcome<std::unique_ptr<Client>> Client::open(const muster_config& config, Platform platform) {
  const auto given = read_sized(config, first_config_size, "muster_config");
  if (!given) return failure(MUSTER_ERROR_ARGUMENT, given);
  const auto server = enet::parse_host_and_port(given->server != nullptr ? given->server : "");
  if (!server) return failure(MUSTER_ERROR_ARGUMENT, server);
  auto plan = plan_of(*given, *server);
  if (!plan) return failure(MUSTER_ERROR_ARGUMENT, plan);

  const auto identity = given->data_dir != nullptr ? use_data_dir(given->data_dir, *server, *plan)
                                                   : protocol::Identity::generate();
  if (!identity) return failure(MUSTER_ERROR_SYSTEM, identity);
  // Looked up once: a later look-up could block in the middle of a match.
  const auto address = enet::resolve(*server);
  if (!address) return failure(MUSTER_ERROR_SYSTEM, address);
  Line::Dial dial = [connect = std::move(platform.connect), to = *address] { return connect(to); };
  auto host = dial();
  if (!host) return failure(MUSTER_ERROR_SYSTEM, host);
  return std::make_unique<Client>(std::move(platform.now), Line(std::move(*host), std::move(dial)),
                                  std::move(*plan), *identity);
}

Client::Client(std::function<Instant()> clock, Line line, SessionPlan plan,
               const protocol::Identity& identity)
    : clock_(std::move(clock)),
      line_(std::move(line)),
      session_(clock_(), std::move(plan), identity, line_) {}

Outcome<const muster_event*> Client::poll(Duration timeout) {
  if (session_.finished()) return not_now("the client is closed");
  session_.finish_event();
  const Instant deadline = clock_() + timeout;
  for (;;) {
    flush();
    if (auto event = session_.next_event()) return &held_.hold(std::move(*event));
    const Instant now = clock_();
    if (now >= deadline) return nullptr;
    line_.wait(now, std::min(deadline, session_.next_deadline()));
  }
}

Outcome<muster_pace> Client::pace() {
  if (session_.finished()) return not_now("the client is closed");
  flush();
  return session_.pace(clock_());
}

muster_statistics Client::statistics() const {
  muster_statistics statistics = session_.statistics();
  const enet::Traffic traffic = line_.traffic();
  statistics.bytes_received = traffic.bytes_received;
  statistics.bytes_sent = traffic.bytes_sent;
  return statistics;
}

void Client::leave() {
  // A caller may close at once, and the goodbye must not be lost with what is held back.
  line_.mend();
  session_.leave(clock_());
  flush();
}

}  // namespace muster::client
