#include "replay/file_sink.hpp"

#include <csignal>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "replay/chunk.hpp"
#include "tests/support/results.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::replay {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

// Like a full disk, it lets a write through in part.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST(FileSink, BytesAreInTheFileAtOnceAndDurableAfterASync) {
  const test::ScratchDirectory scratch;
  const auto sink = must(create_file(scratch.path("new/match.mreplay")));
  must(sink->append("abc"));
  EXPECT_EQ(scratch.read("new/match.mreplay"), "abc");
  EXPECT_EQ(sink->durable_bytes(), 0);
  must(sink->sync());
  EXPECT_EQ(sink->durable_bytes(), 3);
}

TEST(FileSink, AWriteThatFitsOnlyInPartLeavesNothingAndCanBeTriedAgain) {
  const test::ScratchDirectory scratch;
  const auto sink = must(create_file(scratch.path("match.mreplay")));
  must(sink->append("whole "));
  const Result<> refused = [&] {
    const FileSizeLimit full(8);
    return sink->append("chunk");
  }();
  EXPECT_THAT(error_of(refused), HasSubstr("match.mreplay: File too large"));
  EXPECT_EQ(scratch.read("match.mreplay"), "whole ");
  must(sink->append("chunk"));
  EXPECT_EQ(scratch.read("match.mreplay"), "whole chunk");
}

TEST(FileSink, ReplacesAnEarlierReplayButNoOtherFile) {
  const test::ScratchDirectory scratch;
  must(create_file(scratch.write("old.mreplay", replay_container.preamble() + "frames")));
  EXPECT_EQ(scratch.read("old.mreplay"), "");
  EXPECT_THAT(error_of(create_file(scratch.write("map.yaml", "format: 1"))), HasSubstr("is not a replay"));
  EXPECT_EQ(scratch.read("map.yaml"), "format: 1");
}

TEST(FileSink, ANewFileReplacesNothing) {
  const test::ScratchDirectory scratch;
  must(must(create_new_file(scratch.path("demo.mreplay")))->append("first"));
  EXPECT_THAT(error_of(create_new_file(scratch.path("demo.mreplay"))), HasSubstr("File exists"));
  EXPECT_EQ(scratch.read("demo.mreplay"), "first");
}

TEST(FileSink, ADirectoryThatCannotBeMadeIsNamed) {
  const test::ScratchDirectory scratch;
  const std::string blocked = scratch.write("file", "") + "/replays";
  EXPECT_THAT(error_of(create_new_file(blocked + "/demo.mreplay")), HasSubstr(blocked));
}

}  // namespace
}  // namespace muster::replay
