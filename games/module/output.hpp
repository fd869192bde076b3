#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <muster_module.h>

#include "protocol/bytes.hpp"

namespace muster::module {

// Takes what one call of a module writes, up to a limit.
class Output : private muster_module_writer {
 public:
  // With `max_pieces`, the writes are kept apart.
  explicit Output(std::size_t max_bytes, std::size_t max_pieces = 0);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() = default;

  muster_module_writer* writer() { return this; }
  // The call's own failure if it has one, else how it misused the writer, else null.
  const char* failure(const char* returned);

  Bytes take_bytes() { return std::move(bytes_); }
  std::vector<Bytes> take_pieces() { return std::move(pieces_); }

 private:
  enum class Misuse { none, null_data, too_many_bytes, too_many_pieces, no_memory };

  static void receive(muster_module_writer* writer, const void* data, std::size_t count) noexcept;
  Misuse add(const void* data, std::size_t count);

  std::size_t max_bytes_;
  std::size_t max_pieces_;
  std::size_t written_ = 0;
  Bytes bytes_;
  std::vector<Bytes> pieces_;
  Misuse misuse_ = Misuse::none;
  std::string explanation_;
};

}  // namespace muster::module
