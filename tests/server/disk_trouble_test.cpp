// A match over the real background writer, on a disk that fills or stalls.
#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include "replay/background_writer.hpp"
#include "tests/support/harness.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::SizeIs;

enum class Health { well, full, stalled };

class AilingSink final : public replay::Sink {
 public:
  AilingSink(std::unique_ptr<replay::Sink> file, const std::atomic<Health>& health)
      : file_(std::move(file)), health_(health) {}

  Result<> append(Bytes bytes) override {
    health_.wait(Health::stalled);
    if (health_ == Health::full) return fail("No space left on device");
    return file_->append(std::move(bytes));
  }
  Result<> sync() override { return file_->sync(); }
  std::uint64_t durable_bytes() const override { return file_->durable_bytes(); }

 private:
  std::unique_ptr<replay::Sink> file_;
  const std::atomic<Health>& health_;
};

class DiskTrouble : public testing::TestWithParam<Health>, private replay::Disk {
 protected:
  ~DiskTrouble() override {
    harness.kill_server();
    set_health(Health::well);
    writer_.reset();
  }

  void set_health(Health health) {
    health_ = health;
    health_.notify_all();
  }

  // The virtual clock waits for the writer's thread, or a busy machine would look like a stalled disk.
  void run_for(Duration time) {
    for (const Instant end = harness.now() + time; harness.now() < end; now_ = harness.now()) {
      harness.run_for(100ms);
      if (health_ == Health::stalled) {
        std::this_thread::sleep_for(1ms);
      } else {
        wait_for_the_writer();
      }
    }
  }

  void wait_for_the_writer() {
    std::atomic<bool> done = false;
    post([&done] { done = true; });
    while (!done) std::this_thread::yield();
  }

  void run_until_logged(const std::string& event) {
    for (int tenths = 0; tenths < 20'000 && harness.log().lines(event).empty(); ++tenths) run_for(100ms);
  }

 private:
  std::unique_ptr<replay::Sink> add(Open open, OnChange on_change) override {
    const auto ail = [this](std::unique_ptr<replay::Sink> file) -> std::unique_ptr<replay::Sink> {
      return std::make_unique<AilingSink>(std::move(file), health_);
    };
    return writer_->add([open, ail] { return open().map(ail); }, on_change);
  }
  void post(std::function<void()> task) override { writer_->post(std::move(task)); }

  std::atomic<Health> health_ = Health::well;
  std::atomic<Instant> now_{};
  std::optional<replay::BackgroundWriter> writer_{
      replay::WriterLimits{.clock = [this] { return now_.load(); }}};

 protected:
  Harness harness{{.resumes = true, .disk = this}};
};
INSTANTIATE_TEST_SUITE_P(Kinds, DiskTrouble, testing::Values(Health::full, Health::stalled));

TEST_P(DiskTrouble, TicksGoOnTheOperatorIsToldOnceAndTheReplayCatchesUp) {
  harness.open_room("arena", seats({"human", "toy"}));
  const TestClient& player = harness.join_and_load({.name = "ann", .computer = "toy"});
  run_for(2s);
  set_health(GetParam());
  run_until_logged("durability_suspended");
  const Tick suspended_at = player.report().tick;
  run_for(10s);
  EXPECT_THAT(harness.log().lines("durability_suspended"), SizeIs(1));
  EXPECT_GE(player.report().tick - suspended_at, 10 * 30 - 1);
  EXPECT_THAT(harness.replay_of("arena").frames, SizeIs(testing::AllOf(testing::Ge(45), testing::Le(75))));

  set_health(Health::well);
  const Tick before = player.report().tick;
  run_until_logged("durability_restored");
  EXPECT_THAT(harness.replay_of("arena").frames, SizeIs(testing::Ge(before - 15)));
  EXPECT_EQ(harness.server().statistics().late_ticks, 0);
}

}  // namespace
}  // namespace muster::test
