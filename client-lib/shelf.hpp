#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/text.hpp"

namespace muster::client {

// Owns what the pointers in a C struct lead to.
class Shelf {
 public:
  static constexpr std::size_t max_text_bytes = 2000;

  template <class T>
  const T* keep(T value) {
    auto kept = std::make_shared<const T>(std::move(value));
    kept_.push_back(kept);
    return kept.get();
  }

  // An array of what `show` makes of each.
  template <class Range, class Show>
  auto keep_each(const Range& range, Show show) {
    std::vector<decltype(show(*range.begin()))> shown;
    shown.reserve(static_cast<std::size_t>(range.size()));
    for (const auto& each : range) shown.push_back(show(each));
    return keep(std::move(shown))->data();
  }

  // The server's words end up on somebody's terminal.
  const char* safe_text(std::string_view text) {
    return text.empty() ? "" : keep(printable(text, max_text_bytes))->c_str();
  }

  const void* bytes(std::string_view bytes) { return bytes.empty() ? "" : keep(std::string(bytes))->data(); }

  void clear() { kept_.clear(); }

 private:
  std::vector<std::shared_ptr<const void>> kept_;
};

}  // namespace muster::client
