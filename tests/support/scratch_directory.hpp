#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "protocol/bytes.hpp"

namespace muster::test {

// A new, empty directory that is removed with the object.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  std::string path(std::string_view name = {}) const { return root_ / name; }
  // Returns the file's path.
  std::string write(std::string_view name, BytesView bytes) const;
  // Empty if there is no such file.
  Bytes read(std::string_view name) const;

 private:
  std::filesystem::path root_;
};

}  // namespace muster::test
