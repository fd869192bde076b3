#include "tests/support/scratch_directory.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "protocol/files.hpp"
#include "tests/support/results.hpp"

namespace muster::test {

ScratchDirectory::ScratchDirectory() {
  std::string name = std::filesystem::temp_directory_path() / "muster-test-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error(last_system_error());
  root_ = name;
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string ScratchDirectory::write(std::string_view name, BytesView bytes) const {
  const std::filesystem::path file = path(name);
  must(make_directories(file.parent_path()));
  // Some file systems flush a file that is truncated, which is slow.
  std::filesystem::remove(file);
  must(write_all(*must(open_file(file, "wb")), bytes));
  return file;
}

Bytes ScratchDirectory::read(std::string_view name) const {
  std::ifstream file(path(name), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace muster::test
