#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

#include "protocol/content.hpp"

namespace muster::client {

// Content that servers have sent, in files named by digest. Several processes may share one. It only saves
// downloads, so a fault of the disk is a miss and never an error.
class ContentCache {
 public:
  static constexpr std::uintmax_t default_max_bytes = 64 * protocol::mib;
  // What a file takes at least, so that the number of files is bounded too.
  static constexpr std::uintmax_t min_file_bytes = 4 * protocol::kib;

  explicit ContentCache(std::filesystem::path directory, std::uintmax_t max_bytes = default_max_bytes)
      : directory_(std::move(directory)), max_bytes_(max_bytes) {}

  // Nothing if it is missing or damaged.
  std::optional<Bytes> find(const v1::LaunchOffer::File& listed) const;
  // Makes room by dropping what has gone unused the longest.
  void keep(BytesView data) const;

 private:
  void shrink_to(std::uintmax_t bytes) const;

  std::filesystem::path directory_;
  std::uintmax_t max_bytes_;
};

}  // namespace muster::client
