#pragma once

#include "cli/flags/readers.hpp"
#include "cli/lobby/browse_options.hpp"
#include "protocol/enet/address.hpp"
#include "protocol/identity.hpp"

namespace muster::cli::flags {

inline void add_server_flags(CLI::App& verb, ServerFlags& to) {
  verb.add_option("server", to.server, "The server")->required()->type_name("HOST[:PORT]");
  add_data_dir(verb, to.data_dir, "Holds your key and the keys of servers met");
  add_text(verb, "--server-key", to.server_key, "The fingerprint that the server must have")
      ->type_name("HEX");
  verb.add_option("--server-password", to.server_password, "The server's password, if it has one")
      ->type_name("TEXT")
      ->envname("MUSTER_SERVER_PASSWORD");
}

inline void check_server_flags(const ServerFlags& to) {
  require(protocol::enet::parse_host_and_port(to.server), "server");
  if (to.server_key) require(protocol::Fingerprint::parse(*to.server_key), "--server-key");
}

inline void add_servers(Verbs& verbs) {
  auto& servers = verbs.keep<ServersOptions>();
  CLI::App& verb = verbs.add("servers", "Ask servers what they host, or find those on the LAN", servers, [&] {
    require(servers.hosts.size() <= 64, "give at most 64 servers");
    for (const std::string& host : servers.hosts)
      require(protocol::enet::parse_host_and_port(host), "server");
  });
  CLI::Option* const hosts =
      verb.add_option("server", servers.hosts, "Whom to ask [the local network]")->type_name("HOST[:PORT]");
  add_count<std::uint16_t>(verb, "--port", servers.port, 1, 65535, "Where to look on the LAN [27420]")
      ->excludes(hosts);
  verb.add_flag("--broadcast", servers.broadcast, "Each HOST is a network's broadcast address")->needs(hosts);
  add_count<std::uint32_t>(verb, "--wait", servers.wait_ms, 1, 60'000, "How long to wait for answers [1000]")
      ->type_name("MS");
  note_json(verb, servers.json);
}

inline void add_rooms(Verbs& verbs) {
  auto& rooms = verbs.keep<RoomsOptions>();
  CLI::App& list = verbs.add("rooms", "List a server's rooms, maps, rules and computer players", rooms,
                             [&] { check_server_flags(rooms); });
  add_server_flags(list, rooms);
  note_json(list, rooms.json);

  add_servers(verbs);

  auto& key = verbs.keep<KeyOptions>();
  CLI::App& show = verbs.add("key", "Print the fingerprint of your key, for an operator's lists", key);
  add_data_dir(show, key.data_dir, "Holds your key");
  note_json(show, key.json);
}

}  // namespace muster::cli::flags
