#pragma once

#include <gmock/gmock.h>

#include "client-lib/client.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {

// Requests, as one-liners.
namespace ask {

template <class Fill>
v1::LobbyRequest of(Fill fill) {
  v1::LobbyRequest request;
  fill(request);
  return request;
}

inline v1::LobbyRequest list() {
  return of([](auto& r) { r.set_list(true); });
}
inline v1::LobbyRequest ready(bool is = true) {
  return of([=](auto& r) { r.set_ready(is); });
}
inline v1::LobbyRequest start() {
  return of([](auto& r) { r.set_start(true); });
}
inline v1::LobbyRequest sit(std::uint32_t seat) {
  return of([=](auto& r) { r.mutable_sit()->set_seat(seat); });
}
inline v1::LobbyRequest watch() {
  return of([](auto& r) { r.mutable_sit(); });
}
inline v1::LobbyRequest kick(std::uint32_t member) {
  return of([=](auto& r) { r.set_kick(member); });
}
inline v1::LobbyRequest pause(bool is = true) {
  return of([=](auto& r) { r.set_pause(is); });
}
inline v1::LobbyRequest vote(bool in_favour) {
  return of([=](auto& r) { r.set_vote(in_favour); });
}
inline v1::LobbyRequest match(const v1::MatchSettings& settings) {
  return of([&](auto& r) { *r.mutable_set_match() = settings; });
}
inline v1::LobbyRequest motion(v1::Motion::Kind kind, std::uint32_t member = 0) {
  return of([=](auto& r) {
    r.mutable_call_vote()->set_kind(kind);
    r.mutable_call_vote()->set_member(member);
  });
}

}  // namespace ask

struct Visit {
  std::string room = "arena";
  muster_role role = MUSTER_ROLE_ANY;
  std::vector<const char*> create{};
  muster_room_options options{sizeof(muster_room_options), MUSTER_START_WHEN_READY, 0, 0, 0};
  const char* password = nullptr;
  const char* server_password = nullptr;
  std::optional<std::string> computer{};
  // Has the last word on the configuration.
  std::function<void(muster_config&)> adjust{};
};

// A harness whose clients are known by name: each name has a key of its own, which it keeps.
class LobbyRig : public testing::Test {
 protected:
  Harness& harness() { return harness_ ? *harness_ : begin({}); }
  Harness& begin(const HarnessOptions& options) { return harness_.emplace(options); }

  protocol::Fingerprint key_of(const std::string& name) const {
    std::filesystem::create_directories(homes_.path(name));
    return must(protocol::Identity::load_or_create(homes_.path(name + "/player-key.pem"))).fingerprint();
  }

  // Runs until it is in the room, or has been refused.
  TestClient& enter(const std::string& name, const Visit& visit = {}) {
    const std::string home = homes_.path(name);
    // A test may go on to another harness, which has another key.
    const std::string server_key = harness().server_identity().fingerprint().hex();
    const auto adjust = [&](muster_config& config) {
      config.server_key = server_key.c_str();
      config.data_dir = home.c_str();
      config.room_password = visit.password;
      config.server_password = visit.server_password;
      if (!visit.create.empty()) config.room_options = &visit.options;
      if (visit.adjust) visit.adjust(config);
    };
    TestClient& client = harness().join({.name = name,
                                         .room = visit.room,
                                         .role = visit.role,
                                         .create = visit.create,
                                         .computer = visit.computer,
                                         .stays_after_end = true,
                                         .adjust = adjust});
    if (visit.role != MUSTER_ROLE_LOBBY)
      harness().run_until([&] { return client.peer->finished() || session(client).room(); },
                          std::chrono::seconds(10));
    return client;
  }

  void end() { harness_.reset(); }

  // Opens the room for these seats, and runs until the match has.
  std::vector<TestClient*> play(const std::vector<std::string>& names, const v1::MatchSettings& settings,
                                const v1::RoomOptions& options = {}) {
    harness().open_room({.name = "arena", .settings = settings, .options = options});
    std::vector<TestClient*> players;
    players.reserve(names.size());
    for (const std::string& name : names) players.push_back(&enter(name));
    await(*players.back(), v1::PHASE_RUNNING);
    harness().run_for(std::chrono::milliseconds(500));
    return players;
  }

  static client::Session& session(const TestClient& client) { return client::session_of(*client.handle); }
  static const v1::RoomState& room(const TestClient& client) { return session(client).room().value(); }
  static std::uint32_t id_of(const TestClient& client) { return room(client).you(); }

  // As the client sees them. Empty if it does not.
  static v1::Member member(const TestClient& client, const std::string& name) {
    const auto& members = room(client).members();
    const auto found = std::ranges::find(members, name, &v1::Member::name);
    return found == members.end() ? v1::Member{} : *found;
  }

  v1::LobbyAnswer answer(const TestClient& client, const v1::LobbyRequest& request) {
    return await_answer(client, session(client).request(request).value());
  }

  v1::LobbyAnswer await_answer(const TestClient& client, std::uint32_t number) {
    harness().run_until([&] { return session(client).answer_to(number) != nullptr; },
                        std::chrono::seconds(10));
    const v1::LobbyAnswer answered = *session(client).answer_to(number);
    // For the others to hear of it, and for the client's rate.
    harness().run_for(std::chrono::milliseconds(200));
    return answered;
  }

  std::string refusal(const TestClient& client, const v1::LobbyRequest& request) {
    return answer(client, request).refusal();
  }

  void grant(const TestClient& client, const v1::LobbyRequest& request) {
    if (const std::string why = refusal(client, request); !why.empty())
      throw std::runtime_error("refused: " + why);
  }

  void await(const TestClient& client, v1::Phase phase, Duration limit = std::chrono::seconds(40)) {
    harness().run_until([&] { return session(client).room() && room(client).phase() == phase; }, limit);
  }

  // Whether frames come, over the next second.
  bool ticking(const TestClient& client) {
    const Tick before = client.report().tick;
    harness().run_for(std::chrono::seconds(1));
    return client.report().tick > before;
  }

 private:
  ScratchDirectory homes_;
  std::optional<Harness> harness_;
};

// Each seat on a team of its own, unless the teams are given.
inline v1::MatchSettings teams(v1::MatchSettings settings, const std::vector<std::uint32_t>& given = {}) {
  for (int seat = 0; seat < settings.seats_size(); ++seat) {
    const auto index = static_cast<std::uint32_t>(seat);
    settings.mutable_seats(seat)->set_team(given.empty() ? index : given.at(index));
  }
  return settings;
}

}  // namespace muster::test
