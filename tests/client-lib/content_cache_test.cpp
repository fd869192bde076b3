#include "client-lib/content_cache.hpp"

#include <gtest/gtest.h>

#include "protocol/text.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::client {
namespace {

using namespace std::chrono_literals;
using test::noise;

namespace fs = std::filesystem;

class Cache : public testing::Test {
 protected:
  static constexpr std::size_t file_bytes = 10'000;

  void keep(const Bytes& data, std::chrono::hours age) const {
    cache.keep(data);
    fs::last_write_time(files.path(to_hex(protocol::digest_of(data))),
                        fs::file_time_type::clock::now() - age);
  }

  bool holds(const Bytes& data) const {
    v1::LaunchOffer::File listed;
    listed.set_size(data.size());
    listed.set_sha256(protocol::digest_of(data));
    return cache.find(listed) == data;
  }

  test::ScratchDirectory files;
  ContentCache cache{files.path(), 3 * file_bytes};
};

TEST_F(Cache, NamesAFileByItsSha256) {
  cache.keep("abc");
  EXPECT_EQ(files.read("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"), "abc");
}

TEST_F(Cache, DropsWhatHasGoneUnusedTheLongest) {
  for (unsigned file = 1; file <= 3; ++file) keep(noise(file_bytes, file), 10h - std::chrono::hours(file));
  EXPECT_TRUE(holds(noise(file_bytes, 1)));
  cache.keep(noise(file_bytes, 4));
  for (unsigned file = 1; file <= 4; ++file) EXPECT_EQ(holds(noise(file_bytes, file)), file != 2) << file;
}

TEST_F(Cache, AFileTooLargeForItEvictsNothing) {
  cache.keep("small");
  cache.keep(noise(3 * file_bytes + 1));
  EXPECT_TRUE(holds("small"));
  EXPECT_FALSE(holds(noise(3 * file_bytes + 1)));
}

TEST_F(Cache, TinyFilesAreBoundedTooAndOtherFilesAreLeftAlone) {
  files.write("notes.txt", "mine");
  for (int file = 0; file < 20; ++file) cache.keep(std::to_string(file));
  EXPECT_EQ(std::distance(fs::directory_iterator(files.path()), {}),
            3 * file_bytes / ContentCache::min_file_bytes + 1);
  EXPECT_EQ(files.read("notes.txt"), "mine");
}

}  // namespace
}  // namespace muster::client
