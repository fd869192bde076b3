#include "replay/file_sink.hpp"

#include <gmock/gmock.h>

#include "replay/chunk.hpp"
#include "tests/support/results.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::replay {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

TEST(FileSink, BytesAreInTheFileAsSoonAsTheyAreAppended) {
  const test::ScratchDirectory scratch;
  const auto sink = must(create_file(scratch.path("new/match.mreplay")));
  must(sink->append("abc"));
  EXPECT_EQ(scratch.read("new/match.mreplay"), "abc");
}

TEST(FileSink, ReplacesAnEarlierReplayButNoOtherFile) {
  const test::ScratchDirectory scratch;
  must(create_file(scratch.write("old.mreplay", preamble() + "frames")));
  EXPECT_EQ(scratch.read("old.mreplay"), "");
  EXPECT_THAT(error_of(create_file(scratch.write("map.yaml", "format: 1"))), HasSubstr("is not a replay"));
  EXPECT_EQ(scratch.read("map.yaml"), "format: 1");
}

TEST(FileSink, ANewFileTakesTheNextFreeName) {
  const test::ScratchDirectory scratch;
  for (const char* bytes : {"first", "second", "third"})
    must(must(create_new_file(scratch.path(), "demo"))->append(bytes));
  EXPECT_EQ(scratch.read("demo.mreplay"), "first");
  EXPECT_EQ(scratch.read("demo-2.mreplay"), "second");
  EXPECT_EQ(scratch.read("demo-3.mreplay"), "third");
}

TEST(FileSink, ADirectoryThatCannotBeMadeIsNamed) {
  const test::ScratchDirectory scratch;
  const std::string blocked = scratch.write("file", "") + "/replays";
  EXPECT_THAT(error_of(create_new_file(blocked, "demo")), HasSubstr(blocked));
}

}  // namespace
}  // namespace muster::replay
