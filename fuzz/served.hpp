#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "fuzz/fields.hpp"
#include "fuzz/puppet.hpp"
#include "lobby/career_store.hpp"
#include "server/server.hpp"
#include "tests/support/memory_network.hpp"

namespace muster::fuzz {

class SilentLog final : public server::Log {
 public:
  void write(server::LogLevel /*level*/, std::string_view event, server::LogFields fields) override {
    server::to_logfmt(event, fields);
  }
};

// Holds the last match.
class MemoryArchive final : public server::Archive {
 public:
  Recording begin_replay(v1::ReplayHeader& /*header*/) override;
  void save_report(v1::DesyncReport /*report*/) override {}
  bool resumes() const override { return true; }
  std::unique_ptr<replay::Sink> continue_replay(const server::Unfinished& /*match*/) override;
  void save_sidecar(const v1::Sidecar& saved) override { sidecar = saved; }

  static constexpr const char* replay_name = "match.mreplay";
  std::shared_ptr<Bytes> replay;
  v1::Sidecar sidecar;
};

// Accepts everything, and keeps nothing.
class MemoryRegistry final : public lobby::Registry, public lobby::CareerStore {
 public:
  std::optional<std::string> ban_on(const protocol::Fingerprint& /*key*/,
                                    std::string_view /*address*/) const override {
    return {};
  }
  std::optional<std::int32_t> rating_of(const protocol::Fingerprint& /*key*/) const override { return 1500; }
  void note_visit(const lobby::Person& /*person*/) override {}
  void note_result(lobby::MatchResult /*result*/) override {}
  void when_stored(std::function<void()> then) override { then(); }
  CareerStore* careers() override { return this; }

  std::vector<lobby::Career> take_careers() override { return {}; }
  std::int64_t wall_time() const override { return 0; }
  Result<lobby::Ticket> put_career(lobby::Career /*career*/) override { return lobby::Ticket{}; }
  Result<lobby::Ticket> remove_career(std::string /*id*/) override { return lobby::Ticket{}; }
  lobby::Ticket conclude_mission(lobby::MatchResult /*result*/, lobby::Career /*career*/) override {
    return {};
  }
  bool has_stored(lobby::Ticket /*ticket*/) const override { return true; }
};

// The real server, and clients that do what a script says.
class Served final : private server::Workers {
 public:
  // The fields of a script.
  enum Action : std::uint32_t {
    // Whose the following actions are. Those from `native_clients` on are pages.
    client = 1,
    message = 2,  // A ClientMessage.
    order = 3,    // A payload.
    wait = 4,     // Milliseconds.
    datagram = 5,
    stream = 6,        // Inside TLS; or a page's whole message.
    order_stream = 7,  // Without its framing.
    packet = 8,        // Outside TLS.
    drop_link = 9,
    stray = 10,   // Added to the checksums that the client reports in a relayed match.
    answer = 11,  // A Bulk, laid over each that the client sends.
  };
  static constexpr std::size_t native_clients = 4;

  Served();

  void follow(const Fields& script);
  void pass(std::chrono::milliseconds time);

  server::Server& server() { return *server_; }
  Instant now() const { return network_.now(); }
  const MemoryArchive& archive() const { return archive_; }
  const Puppet& puppet(std::size_t index) const { return *puppets_.at(index); }

 private:
  void run(std::function<void()> job, std::function<void(Instant)> done) override;
  void act(const Field& action);
  Puppet& acting();
  void settle(int rounds);

  SilentLog log_;
  MemoryArchive archive_;
  MemoryRegistry registry_;
  test::MemoryNetwork network_{1, {.delay = {}}};
  std::unique_ptr<protocol::enet::Host> port_ = network_.listen();
  std::optional<server::Server> server_;
  std::deque<std::function<void()>> jobs_;
  Gossip gossip_;
  std::array<std::unique_ptr<Puppet>, native_clients + 2> puppets_;
  std::size_t acting_ = 0;
  // So that no input takes long.
  int steps_left_ = 150;
};

// Scripts that make rooms, play them and use the lobby. Client 0 is in each from start to end.
std::vector<Bytes> sessions();

}  // namespace muster::fuzz
