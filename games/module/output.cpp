#include "games/module/output.hpp"

#include <exception>

#include <fmt/core.h>

namespace muster::module {

Output::Output(std::size_t max_bytes, std::size_t max_pieces)
    : muster_module_writer{sizeof(muster_module_writer), receive},
      max_bytes_(max_bytes),
      max_pieces_(max_pieces) {}

void Output::receive(muster_module_writer* writer, const void* data, std::size_t count) noexcept {
  Output& self = *static_cast<Output*>(writer);
  if (self.misuse_ != Misuse::none) return;
  try {
    self.misuse_ = self.add(data, count);
  } catch (const std::exception&) {
    self.misuse_ = Misuse::no_memory;
  }
}

Output::Misuse Output::add(const void* data, std::size_t count) {
  if (data == nullptr && count > 0) return Misuse::null_data;
  if (count > max_bytes_ - written_) return Misuse::too_many_bytes;
  written_ += count;
  if (max_pieces_ == 0) {
    bytes_ += view_of(data, count);
  } else if (pieces_.size() < max_pieces_) {
    pieces_.emplace_back(view_of(data, count));
  } else {
    return Misuse::too_many_pieces;
  }
  return Misuse::none;
}

const char* Output::failure(const char* returned) {
  if (returned != nullptr) return returned;
  switch (misuse_) {
    case Misuse::none: return nullptr;
    case Misuse::null_data: return "it wrote from a null pointer";
    case Misuse::no_memory: return "there is no memory for what it wrote";
    case Misuse::too_many_bytes: explanation_ = fmt::format("it wrote over {} bytes", max_bytes_); break;
    case Misuse::too_many_pieces:
      explanation_ = fmt::format("it gave more orders than the {} that a tick allows", max_pieces_);
      break;
  }
  return explanation_.c_str();
}

}  // namespace muster::module
