#include "replay/desync_report.hpp"

#include <gmock/gmock.h>

#include "replay/chunk.hpp"
#include "tests/support/results.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::replay {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

class DesyncFile : public testing::Test {
 protected:
  DesyncFile() {
    report.set_name("ann");
    report.set_first_bad_tick(77);
    report.add_differences("units[handle 3].health: 10 here, 11 there");
    path = must(write_desync_report(scratch.path("reports"), "duel", report));
    whole = scratch.read("reports/duel.mdesync");
  }

  std::string error_in(BytesView bytes) const {
    return error_of(read_desync_report(scratch.write("bad", bytes)));
  }

  test::ScratchDirectory scratch;
  v1::DesyncReport report;
  std::filesystem::path path;
  Bytes whole;
};

TEST_F(DesyncFile, ComesBackAsItWasWrittenAndTheNextTakesAFreeName) {
  for (const char* name : {"duel-2.mdesync", "duel-3.mdesync"})
    EXPECT_EQ(must(write_desync_report(scratch.path("reports"), "duel", {})).filename(), name);
  EXPECT_EQ(must(read_desync_report(path)).SerializeAsString(), report.SerializeAsString());
}

TEST_F(DesyncFile, ACutOrAChangeAnywhereIsNoticed) {
  for (std::size_t at = 1; at < whole.size(); ++at) {
    EXPECT_THAT(error_in(whole.substr(0, at)), HasSubstr("cut short")) << at;
    Bytes changed = whole;
    changed[at] ^= 4;
    EXPECT_THAT(error_in(changed),
                HasSubstr(at < desync_container.preamble_bytes() ? "desync report" : "damaged"));
  }
}

TEST_F(DesyncFile, UnknownChunksArePassedOverAndLaterFormatsAreNamed) {
  whole.insert(desync_container.preamble_bytes(), must(make_chunk(ChunkKind{99}, 0, "later")));
  EXPECT_EQ(must(read_desync_report(scratch.write("later", whole))).name(), "ann");
  whole[desync_container.magic.size()] = 2;
  EXPECT_THAT(error_in(whole), HasSubstr("desync report format 2"));
}

TEST_F(DesyncFile, ADirectoryThatCannotBeMadeIsNamed) {
  EXPECT_THAT(error_of(write_desync_report(path / "below", "duel", report)), HasSubstr("cannot make"));
}

}  // namespace
}  // namespace muster::replay
