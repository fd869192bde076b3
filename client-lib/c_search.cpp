// The search for servers, of muster_lobby.h.
#include <new>
#include <string>
#include <vector>

#include <muster_lobby.h>

#include "client-lib/c_boundary.hpp"
#include "client-lib/config.hpp"
#include "client-lib/lobby_views.hpp"
#include "protocol/enet/query.hpp"

struct muster_search {
  muster::client::Shelf shelf;
  std::vector<const muster_found*> found;
  std::string error;
};

namespace muster::client {
namespace {

constexpr std::size_t first_query_size = offsetof(muster_query, timeout_ms) + sizeof(uint32_t);
constexpr std::uint32_t usual_timeout_ms = 1000;
constexpr std::uint32_t max_timeout_ms = 60'000;

Outcome<std::vector<protocol::enet::FoundServer>> look_for_servers(const muster_query& given) {
  using protocol::enet::FoundServer;
  const auto query = read_sized(given, first_query_size, "muster_query");
  if (!query) return bad_argument(query.error().message);
  if (query->timeout_ms > max_timeout_ms) return bad_argument("a search takes at most 60,000 ms");
  const Duration patience =
      std::chrono::milliseconds(query->timeout_ms > 0 ? query->timeout_ms : usual_timeout_ms);
  const auto system_failure = [](const Error& error) { return Failure{MUSTER_ERROR_SYSTEM, error.message}; };
  if (query->server == nullptr) {
    const auto everywhere =
        protocol::enet::lan_addresses(query->lan_port > 0 ? query->lan_port : protocol::default_port);
    return protocol::enet::find_servers(everywhere, patience).map_error(system_failure);
  }
  const auto server = protocol::enet::parse_host_and_port(query->server);
  if (!server) return bad_argument(server.error().message);
  const auto address = protocol::enet::resolve(*server).map_error(system_failure);
  if (!address) return pass_on(address);
  if (query->broadcast != 0)
    return protocol::enet::find_servers({&*address, 1}, patience).map_error(system_failure);
  return protocol::enet::query_server(*address, patience)
      .map([](const FoundServer& one) { return std::vector{one}; })
      .map_error(system_failure);
}

Outcome<muster_status> fill_search(const muster_query* query, muster_search& search) {
  if (query == nullptr) return bad_argument("the query is null");
  const auto servers = look_for_servers(*query);
  if (!servers) return pass_on(servers);
  for (const protocol::enet::FoundServer& server : *servers) {
    search.found.push_back(search.shelf.keep(
        muster_found{.size = sizeof(muster_found),
                     .address = search.shelf.safe_text(protocol::enet::to_text(server.address)),
                     .ping_ms = static_cast<std::uint32_t>(
                         std::chrono::ceil<std::chrono::milliseconds>(server.round_trip).count()),
                     .directory = shelve(server.directory, search.shelf)}));
  }
  return MUSTER_OK;
}

}  // namespace
}  // namespace muster::client

extern "C" {

muster_status muster_search_run(const muster_query* query, muster_search** out) {
  if (out == nullptr) return MUSTER_ERROR_ARGUMENT;
  *out = new (std::nothrow) muster_search;
  if (*out == nullptr) return MUSTER_ERROR_SYSTEM;
  return muster::client::guarded(*out, [&] { return muster::client::fill_search(query, **out); });
}

const muster_found* muster_search_found(const muster_search* search, size_t index) {
  return search != nullptr && index < search->found.size() ? search->found[index] : nullptr;
}

const char* muster_search_error(const muster_search* search) {
  return search != nullptr ? search->error.c_str() : "the search is null";
}

void muster_search_close(muster_search* search) {
  delete search;
}

}  // extern "C"
