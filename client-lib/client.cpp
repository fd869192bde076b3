#include "client-lib/client.hpp"

#include <algorithm>
#include <utility>

#include "client-lib/config.hpp"
#include "client-lib/pins.hpp"

namespace muster::client {
namespace {

namespace enet = protocol::enet;

template <class T>
tl::unexpected<Failure> failure(muster_status status, const Result<T>& failed) {
  return tl::unexpected(Failure{status, failed.error().message});
}

Result<SessionPlan> plan_of(const muster_config& config, const enet::HostAndPort& server) {
  auto hello = hello_of(config);
  if (!hello) return pass_on(hello);
  auto join = join_of(config);
  if (!join) return pass_on(join);
  SessionPlan plan{fmt::format("{}:{}", server.host, server.port), std::move(*hello), std::move(*join)};
  if (config.server_key != nullptr) {
    const auto key = protocol::Fingerprint::parse(config.server_key);
    if (!key) return pass_on(key);
    plan.pin = *key;
    plan.pin_advice = "Ask its operator for the fingerprint.";
  }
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
  return protocol::Identity::load_or_create(data_dir / "player-key.pem");
}

}  // namespace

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
  auto host = enet::resolve(*server).and_then(platform.connect);
  if (!host) return failure(MUSTER_ERROR_SYSTEM, host);
  return std::make_unique<Client>(std::move(platform), std::move(*host), std::move(*plan), *identity);
}

Client::Client(Platform platform, std::unique_ptr<enet::Host> host, SessionPlan plan,
               const protocol::Identity& identity)
    : platform_(std::move(platform)),
      host_(std::move(host)),
      session_(platform_.now(), std::move(plan), identity, *host_) {}

Outcome<const muster_event*> Client::poll(Duration timeout) {
  if (session_.finished()) return tl::unexpected(Failure{MUSTER_ERROR_STATE, "the client is closed"});
  session_.finish_event();
  const Instant deadline = platform_.now() + timeout;
  for (;;) {
    flush();
    if (auto event = session_.next_event()) return &held_.hold(std::move(*event));
    const Instant now = platform_.now();
    if (now >= deadline) return nullptr;
    host_->wait(std::min({deadline, host_->next_deadline(), session_.next_deadline()}) - now);
  }
}

void Client::leave() {
  session_.leave(platform_.now());
  flush();
}

}  // namespace muster::client
