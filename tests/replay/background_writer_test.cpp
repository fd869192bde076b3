#include "replay/background_writer.hpp"

#include <future>

#include <gmock/gmock.h>

#include "replay/writer.hpp"
#include "tests/support/results.hpp"

namespace muster::replay {
namespace {

using testing::ElementsAre;

// Read it only once the writer is gone.
struct Disk {
  std::vector<Bytes> written;
  std::vector<std::string> failures;
  bool finished = false;
  std::size_t room_for_appends = 100;
  std::shared_future<void> ready;
};

class DiskSink final : public Sink {
 public:
  explicit DiskSink(Disk& disk) : disk_(disk) {}

  Result<> append(Bytes bytes) override {
    if (disk_.ready.valid()) disk_.ready.wait();
    if (disk_.room_for_appends-- == 0) return fail("disk full");
    disk_.written.push_back(std::move(bytes));
    return {};
  }

  Result<> finish() override {
    disk_.finished = true;
    return {};
  }

 private:
  Disk& disk_;
};

std::unique_ptr<Sink> add(BackgroundWriter& writer, Disk& disk) {
  return writer.add([&disk] { return std::make_unique<DiskSink>(disk); },
                    [&disk](const Error& error) { disk.failures.push_back(error.message); });
}

TEST(BackgroundWriter, WritesEverythingBeforeItGoesAndOneFailureStopsOneReplay) {
  Disk sound;
  Disk failing;
  failing.room_for_appends = 1;
  {
    BackgroundWriter writer;
    for (const auto& sink : {add(writer, failing), add(writer, sound)}) {
      for (const char* bytes : {"a", "b", "c"}) test::must(sink->append(bytes));
      test::must(sink->finish());
    }
  }
  EXPECT_THAT(sound.written, ElementsAre("a", "b", "c"));
  EXPECT_TRUE(sound.finished && sound.failures.empty());
  EXPECT_THAT(failing.written, ElementsAre("a"));
  EXPECT_THAT(failing.failures, ElementsAre("disk full"));
}

TEST(BackgroundWriter, AFileThatCannotBeOpenedIsReportedOnce) {
  std::vector<std::string> failures;
  {
    BackgroundWriter writer;
    const auto sink = writer.add([] { return fail("no such directory"); },
                                 [&](const Error& error) { failures.push_back(error.message); });
    test::must(sink->append("a"));
  }
  EXPECT_THAT(failures, ElementsAre("no such directory"));
}

TEST(BackgroundWriter, AStalledDiskNeverBlocksTheMatchAndItsQueueIsBounded) {
  constexpr std::size_t max_queued_bytes = 1000;
  std::promise<void> unstall;
  Disk disk;
  disk.ready = unstall.get_future();
  {
    BackgroundWriter writer(max_queued_bytes);
    Writer replay(add(writer, disk), {});
    for (int tick = 0; tick < 10'000; ++tick) replay.append({});
    EXPECT_EQ(test::error_of(replay.status()), "the disk is too far behind");
    unstall.set_value();
  }
  std::size_t bytes = 0;
  for (const Bytes& chunk : disk.written) bytes += chunk.size();
  EXPECT_THAT(bytes, testing::AllOf(testing::Gt(max_queued_bytes / 2), testing::Le(max_queued_bytes)));
  EXPECT_THAT(disk.failures, ElementsAre("the disk is too far behind"));
}

}  // namespace
}  // namespace muster::replay
