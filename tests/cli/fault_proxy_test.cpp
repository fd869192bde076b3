#include "cli/fault_proxy.hpp"

#include <thread>

#include <gmock/gmock.h>

#include "cli/connect.hpp"
#include "server/service.hpp"
#include "tests/support/capturing_log.hpp"
#include "tests/support/results.hpp"
#include "tests/support/toy_game.hpp"

namespace muster::cli {
namespace {

using namespace std::chrono_literals;
using test::must;

// Frontline's snapshots in the whole-program tests are too small to fill ENet's window.
TEST(FaultProxy, ALargeSnapshotCrossesRealEnetOnABadLine) {
  const test::ToyGame game({.snapshot_padding = 512 * protocol::kib});
  test::CapturingLog log;
  const auto service = must(server::Service::listen({must(protocol::enet::resolve({"127.0.0.1", 0}))}, {},
                                                    protocol::Identity::generate(), game, log));
  must(service->open_room({.name = "arena", .settings = test::seats({"human", "toy"}), .tick_limit = 30}));
  const auto proxy =
      must(FaultProxy::start(service->address(), {.loss_percent = 20, .delay_ms = 20, .jitter_ms = 10}, 1));
  const std::string address = to_text(proxy->address());
  muster_config config{};
  config.server = address.c_str();
  client::Peer peer(must(connect(config, game)), game, {.computer = "toy"});

  std::thread network([&] { service->run(); });
  for (const Instant limit = read_clock() + 200s; !peer.finished() && read_clock() < limit;) peer.pump(100ms);
  service->stop();
  network.join();

  EXPECT_EQ(peer.report().failure.value_or(Error{}).message, "");
  EXPECT_EQ(peer.report().tick, 30);
  EXPECT_TRUE(peer.report().in_step);
  EXPECT_GT(proxy->datagrams_dropped(), 50);
}

}  // namespace
}  // namespace muster::cli
