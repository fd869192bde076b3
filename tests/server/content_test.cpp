// A client is sent the content that it lacks, and no other.
#include <filesystem>

#include <gmock/gmock.h>

#include "protocol/text.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/noise.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// One file of many chunks, an empty one, and more small ones than a client would queue.
std::vector<Bytes> toy_files() {
  std::vector<Bytes> files{noise(200'000), ""};
  for (std::uint64_t seed = 2; seed < 30; ++seed) files.push_back(noise(20, seed));
  return files;
}

class Content : public testing::Test {
 protected:
  void SetUp() override { harness.open_room("arena", seats({"toy", "toy"})); }

  // Returns how many files it was sent.
  std::uint64_t visit(const char* directory) {
    const std::uint64_t before = harness.server().statistics().content_files_sent;
    const auto adjust = [&](muster_config& config) { config.data_dir = directory; };
    const TestClient& client = harness.join_and_finish({.name = "ann", .follow_ticks = 5, .adjust = adjust});
    EXPECT_EQ(client.report().failure.value_or(Error{}).message, "");
    const v1::Launch recorded = harness.replay_of("arena").launch;
    EXPECT_TRUE(client.launches == std::vector{recorded.SerializeAsString()});
    EXPECT_TRUE(std::ranges::equal(recorded.content(), files, {}, &v1::ContentFile::data));
    return harness.server().statistics().content_files_sent - before;
  }

  std::string refusal_of(const std::vector<std::vector<std::uint32_t>>& requests, const std::string& room) {
    RawLink& link = harness.connect_raw();
    link.hello("eve");
    if (!room.empty()) link.join(room, v1::Join::ROLE_WATCHER);
    for (const auto& request : requests) link.request_content(request);
    harness.run_until([&] { return link.lost(); }, 10s);
    EXPECT_EQ(link.goodbye().reason(), v1::Goodbye::REASON_BAD_MESSAGE);
    return link.goodbye().text();
  }

  static std::string entry_of(const Bytes& file) {
    return "content-cache/" + to_hex(protocol::digest_of(file));
  }

  const std::vector<Bytes> files = toy_files();
  Harness harness{{.faults = {.loss_percent = 10, .delay = 20ms}, .toy = {.content = files}}};
  const ScratchDirectory home;
  const std::string data_dir = home.path();
};

TEST_F(Content, TheSecondVisitFetchesNothing) {
  EXPECT_EQ(visit(data_dir.c_str()), files.size());
  EXPECT_EQ(visit(data_dir.c_str()), 0);
}

TEST_F(Content, WithoutADataDirectoryEveryVisitFetchesAll) {
  EXPECT_EQ(visit(nullptr), files.size());
  EXPECT_EQ(visit(nullptr), files.size());
}

TEST_F(Content, DamagedAndMissingEntriesAreFetchedAnew) {
  visit(data_dir.c_str());
  home.write(entry_of(files[0]), noise(files[0].size(), 99));
  home.write(entry_of(files[5]), files[5] + "more");
  ASSERT_TRUE(std::filesystem::remove(home.path(entry_of(files[9]))));
  EXPECT_EQ(visit(data_dir.c_str()), 3);
  EXPECT_EQ(visit(data_dir.c_str()), 0);
}

TEST_F(Content, ACacheThatCannotBeWrittenStopsNobody) {
  home.write("content-cache", "a file in the way");
  EXPECT_EQ(visit(data_dir.c_str()), files.size());
}

TEST_F(Content, NoFileCanBeAskedForTwice) {
  harness.run_for(1s);
  EXPECT_THAT(refusal_of({{1}, {1}}, "arena"), HasSubstr("once"));
  EXPECT_THAT(refusal_of({{1, 1}}, "arena"), HasSubstr("rising order"));
  EXPECT_THAT(refusal_of({{1, 2, 1}}, "arena"), HasSubstr("rising order"));
  EXPECT_EQ(harness.server().statistics().content_files_sent, 1);
}

TEST_F(Content, OnlyFilesThatWereOfferedCanBeAskedFor) {
  harness.open_room("waiting", seats({"human", "human"}));
  harness.run_for(1s);
  EXPECT_THAT(refusal_of({{0, 30}}, "arena"), HasSubstr("files of the launch"));
  EXPECT_THAT(refusal_of({{0}}, "waiting"), HasSubstr("after the launch"));
  EXPECT_THAT(refusal_of({{0}}, ""), HasSubstr("in a room"));
  EXPECT_EQ(harness.server().statistics().content_files_sent, 0);
}

}  // namespace
}  // namespace muster::test
