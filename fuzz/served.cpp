#include "fuzz/served.hpp"

#include <algorithm>

#include "fuzz/quick_game.hpp"
#include "games/relay/game.hpp"

namespace muster::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_actions = 200;

class MemorySink final : public replay::Sink {
 public:
  explicit MemorySink(std::shared_ptr<Bytes> file) : file_(std::move(file)) {}

  Result<> append(Bytes bytes) override {
    *file_ += bytes;
    return {};
  }
  Result<> sync() override { return {}; }
  std::uint64_t durable_bytes() const override { return file_->size(); }

 private:
  std::shared_ptr<Bytes> file_;
};

}  // namespace

server::Archive::Recording MemoryArchive::begin_replay(v1::ReplayHeader& /*header*/) {
  replay = std::make_shared<Bytes>();
  return {std::make_unique<MemorySink>(replay), replay_name};
}

std::unique_ptr<replay::Sink> MemoryArchive::continue_replay(const server::Unfinished& /*match*/) {
  return std::make_unique<MemorySink>(std::make_shared<Bytes>());
}

Served::Served() {
  static const protocol::Identity identity = protocol::Identity::generate();
  server::ServerOptions options;
  options.max_rooms = 3;
  options.referees = {native_identity(native_clients - 1).fingerprint()};
  options.loading_time = 1s;
  options.max_time_empty = 3s;
  options.stand_in_after = 1s;
  options.relay = relay::make_game();
  options.archive = &archive_;
  options.registry = &registry_;
  server_.emplace(server::Context{options, quick_game(), *this, log_}, *port_, identity);
}

void Served::follow(const Fields& script) {
  for (std::size_t index = 0; index < std::min(script.size(), max_actions); ++index) act(script[index]);
}

void Served::act(const Field& action) {
  switch (action.number) {
    case client: acting_ = action.value % puppets_.size(); return;
    case wait: pass(std::chrono::milliseconds(action.value % 20'000)); return;
    case message: acting().send_message(action.bytes); break;
    case order: acting().send_order(action.bytes); break;
    case datagram: acting().send_datagram(action.bytes); break;
    case stream: acting().send_stream(action.bytes); break;
    case order_stream: acting().send_order_stream(action.bytes); break;
    case packet: acting().send_packet(action.bytes); break;
    case stray: acting().stray = action.value; return;
    case answer: acting().answer = action.bytes; return;
    case drop_link:
      if (const auto dropped = std::move(puppets_[acting_])) dropped->hang_up();
      break;
    default: return;
  }
  settle(3);
}

Puppet& Served::acting() {
  if (!puppets_[acting_]) {
    puppets_[acting_] = acting_ < native_clients ? native_puppet(acting_, network_, gossip_)
                                                 : page_puppet(acting_, network_, *server_, gossip_);
    settle(3);
  }
  return *puppets_[acting_];
}

void Served::pass(std::chrono::milliseconds time) {
  const auto step = std::max(34ms, time / 20);
  for (; time > 0ms && steps_left_ > 0; time -= step, --steps_left_) {
    network_.pass(step);
    settle(2);
  }
}

void Served::run(std::function<void()> job, std::function<void(Instant)> done) {
  jobs_.emplace_back([this, job = std::move(job), done = std::move(done)] {
    job();
    done(now());
  });
}

void Served::settle(int rounds) {
  for (; rounds > 0; --rounds) {
    port_->service(now(), *server_);
    for (const auto& job : std::exchange(jobs_, {})) job();
    for (const auto& puppet : puppets_) {
      if (puppet) puppet->listen();
    }
  }
}

}  // namespace muster::fuzz
