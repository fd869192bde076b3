#include "replay/background_writer.hpp"

#include <atomic>
#include <future>

#include <gmock/gmock.h>

#include "replay/file_sink.hpp"
#include "replay/verify.hpp"
#include "tests/replay/toy_replay.hpp"
#include "tests/support/results.hpp"

namespace muster::replay {
namespace {

using namespace std::chrono_literals;
using test::error_of;
using test::must;
using testing::ElementsAre;

// The faults of one file's disk, and what its owner was told.
struct Faults {
  std::atomic<bool> full = false;
  std::atomic<int> refusals = 0;
  std::atomic<bool> stall_next_write = false;
  std::promise<void> stalled;
  std::promise<void> released;
  std::vector<std::string> told;

  Result<> meet() {
    if (stall_next_write.exchange(false)) {
      stalled.set_value();
      released.get_future().wait();
    }
    if (!full) return {};
    ++refusals;
    return fail("disk full");
  }
};

class FaultySink final : public Sink {
 public:
  FaultySink(std::unique_ptr<Sink> file, Faults& faults) : file_(std::move(file)), faults_(faults) {}

  Result<> append(Bytes bytes) override {
    return faults_.meet().and_then([&] { return file_->append(std::move(bytes)); });
  }
  Result<> sync() override {
    return faults_.meet().and_then([&] { return file_->sync(); });
  }
  std::uint64_t durable_bytes() const override { return file_->durable_bytes(); }

 private:
  std::unique_ptr<Sink> file_;
  Faults& faults_;
};

std::string describe(Durability durability, const Error& cause) {
  if (durability == Durability::restored) return "restored";
  return (durability == Durability::suspended ? "suspended: " : "abandoned: ") + cause.message;
}

class Background : public testing::Test {
 protected:
  static constexpr std::size_t max_queued_bytes = 20'000;

  std::unique_ptr<Sink> add(const std::string& name, Faults& faults) {
    const auto open = [path = scratch.path(name), &faults]() -> Result<std::unique_ptr<Sink>> {
      return faults.meet().map(
          [&] { return std::make_unique<FaultySink>(must(create_new_file(path)), faults); });
    };
    return writer->add(open, [&faults](Durability durability, const Error& cause) {
      faults.told.push_back(describe(durability, cause));
    });
  }

  // Twice, since a retry that falls due joins the queue behind the first task.
  void settle() {
    for (int round = 0; round < 2; ++round) {
      const auto reached = std::make_shared<std::promise<void>>();
      writer->post([reached] { reached->set_value(); });
      reached->get_future().wait();
    }
  }

  void pass(Duration time) { now = now.load() + time; }

  Tick verified_tick(const std::string& name) const {
    Reader reader = must(Reader::open(scratch.path(name)));
    const Verification verification = must(verify(reader, test::ToyGame()));
    EXPECT_TRUE(verification.agrees);
    return verification.tick;
  }

  test::ScratchDirectory scratch;
  Faults disk;
  Faults other_disk;
  std::atomic<Instant> now;
  std::optional<BackgroundWriter> writer{WriterLimits{
      .max_queued_bytes = max_queued_bytes, .max_posted_tasks = 3, .clock = [this] { return now.load(); }}};
};

TEST_F(Background, WritesEverythingBeforeItGoesAndRunsTasksInTheirTurn) {
  Bytes seen;
  {
    const auto sink = add("file", disk);
    must(sink->append("a"));
    writer->post([&] { seen = scratch.read("file"); });
    must(sink->append("b"));
  }
  writer.reset();
  EXPECT_EQ(seen, "a");
  EXPECT_EQ(scratch.read("file"), "ab");
  EXPECT_THAT(disk.told, ElementsAre());
}

TEST_F(Background, AFullDiskIsToldOnceIsTriedEachSecondAndLosesNothing) {
  test::ToyRecording match(add("full", disk), {.checkpoint_every = 60});
  test::ToyRecording other(add("other", other_disk), {.checkpoint_every = 60});
  match.play_to(75);
  settle();
  disk.full = true;
  for (int second = 1; second <= 3; ++second) {
    for (test::ToyRecording* each : {&match, &other}) each->play_to(90 + 30 * static_cast<Tick>(second));
    settle();
    EXPECT_EQ(disk.refusals, second);
    pass(1s);
    settle();
  }
  EXPECT_THAT(disk.told, ElementsAre("suspended: disk full"));
  EXPECT_EQ(verified_tick("full"), 75);
  EXPECT_EQ(match.writer().durable_tick(), 60);
  EXPECT_EQ(other.writer().durable_tick(), 180);

  disk.full = false;
  pass(1s);
  settle();
  EXPECT_THAT(disk.told, ElementsAre("suspended: disk full", "restored"));
  EXPECT_EQ(verified_tick("full"), 180);
  EXPECT_EQ(match.writer().durable_tick(), 180);
  EXPECT_THAT(other_disk.told, ElementsAre());
}

TEST_F(Background, AFileThatCannotBeOpenedIsTriedAgainEvenAfterItsMatch) {
  disk.full = true;
  must(add("file", disk)->append("a"));
  settle();
  disk.full = false;
  pass(1s);
  settle();
  EXPECT_EQ(scratch.read("file"), "a");
  EXPECT_THAT(disk.told, ElementsAre("suspended: disk full", "restored"));
}

TEST_F(Background, AStalledWriteBlocksNoAppendAndIsToldOnce) {
  test::ToyRecording match(add("file", disk), {});
  match.play_to(30);
  settle();
  disk.stall_next_write = true;
  match.play_to(45);
  disk.stalled.get_future().wait();
  pass(2s);
  match.play_to(105);
  EXPECT_THAT(disk.told, ElementsAre());
  pass(8s);
  match.play_to(345);
  EXPECT_EQ(verified_tick("file"), 30);

  disk.released.set_value();
  settle();
  EXPECT_THAT(disk.told, ElementsAre("suspended: the disk has taken over 2 s for one write", "restored"));
  EXPECT_EQ(verified_tick("file"), 345);
}

TEST_F(Background, AFullQueueAbandonsTheReplayThatFilledIt) {
  test::ToyRecording match(add("full", disk), {});
  const auto other = add("other", other_disk);
  match.play_to(30);
  settle();
  disk.full = true;
  match.play_to(600);
  settle();
  must(match.writer().status());
  must(other->append(Bytes(max_queued_bytes / 2, 'x')));
  disk.full = false;
  match.play_to(700);
  pass(1s);
  settle();
  EXPECT_EQ(error_of(match.writer().status()), "the disk is too far behind");
  EXPECT_THAT(disk.told, ElementsAre("suspended: disk full", "abandoned: the disk is too far behind"));
  EXPECT_EQ(verified_tick("full"), 30);
  EXPECT_EQ(scratch.read("other").size(), max_queued_bytes / 2);
  EXPECT_THAT(other_disk.told, ElementsAre());
}

TEST_F(Background, BehindAStalledWriteAppendsAndTasksAreBounded) {
  disk.stall_next_write = true;
  std::vector<int> run;
  {
    test::ToyRecording match(add("file", disk), {});
    disk.stalled.get_future().wait();
    match.play_to(10'000);
    for (int task = 0; task < 5; ++task) writer->post([&run, task] { run.push_back(task); });
  }
  disk.released.set_value();
  writer.reset();
  EXPECT_THAT(disk.told, ElementsAre("abandoned: the disk is too far behind"));
  EXPECT_THAT(run, ElementsAre(2, 3, 4));
}

TEST_F(Background, ItGoesAfterOneLastAttempt) {
  disk.full = other_disk.full = true;
  must(add("lost", disk)->append("a"));
  must(add("saved", other_disk)->append("b"));
  settle();
  other_disk.full = false;
  writer.reset();
  EXPECT_THAT(disk.told, ElementsAre("suspended: disk full", "abandoned: disk full"));
  EXPECT_EQ(scratch.read("saved"), "b");
}

}  // namespace
}  // namespace muster::replay
