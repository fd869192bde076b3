#pragma once

#include <muster_career.h>

#include "tests/lobby/lobby_rig.hpp"
#include "tests/lobby/toy_campaign.hpp"

namespace muster::test {

// Before the harness, so that they outlive it.
struct MissionFittings {
  static constexpr Tick mission_ticks = 45;

  ToyWithMissions game{{.decided_at = mission_ticks}};
  ToyWithMissions endless_game{{}};
  SlowDatabase database;
};

class MissionRig : protected MissionFittings, public LobbyRig {
 protected:
  MissionRig() { open_server(); }

  void open_server(const protocol::Game* other = nullptr, server::ServerOptions options = {}) {
    end();
    database = {};
    database.clock = [this] { return harness().now(); };
    options.registry = &database;
    begin({.game = other != nullptr ? other : &game, .server = std::move(options), .resumes = true});
  }

  void crash_and_restart(const protocol::Game* other = nullptr) {
    database.crash();
    harness().restart_server(other);
  }

  // Makes a room of a match that has these fields.
  TestClient& create(const std::string& name, muster_match match, Visit visit = {}) {
    match.size = sizeof match;
    const auto also = std::exchange(visit.adjust, nullptr);
    visit.adjust = [&](muster_config& config) {
      config.create = &match;
      config.room_options = &visit.options;
      if (also) also(config);
    };
    return enter(name, visit);
  }

  TestClient& browse(const std::string& name) { return enter(name, {.role = MUSTER_ROLE_LOBBY}); }

  // Calls a request of the C library, and runs until it is answered.
  template <class Request, class... Arguments>
  v1::LobbyAnswer call(const TestClient& client, Request request, Arguments... arguments) {
    std::uint32_t number = 0;
    if (request(client.handle, arguments..., &number) != MUSTER_OK)
      throw std::runtime_error(muster_client_error(client.handle));
    return await_answer(client, number);
  }
};

}  // namespace muster::test
