#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include <muster_module.h>

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

namespace muster::module {

// A module's description, once it has been checked. Its code stays loaded for as long as this lives.
class Module {
 public:
  // Runs the file's code, so the path must be the operator's.
  static Result<std::shared_ptr<const Module>> open(const std::filesystem::path& path);
  // Of one that is linked in, or that `code` keeps loaded.
  static Result<std::shared_ptr<const Module>> adopt(const muster_module* description,
                                                     std::shared_ptr<void> code = nullptr);

  const muster_module& calls() const { return description_; }
  std::string_view game() const { return description_.game; }
  BytesView content_hash() const {
    return view_of(description_.content_hash, description_.content_hash_size);
  }
  BytesView surrender() const { return view_of(description_.surrender, description_.surrender_size); }
  bool input_every_tick() const { return description_.input_every_tick != 0; }
  std::span<const char* const> computers() const {
    return {description_.computers, description_.computer_count};
  }
  Result<> check_computer(std::string_view player) const;

  // What one of its functions returned, as a result that names the module and the function.
  Result<> verdict(std::string_view function, const char* failure) const;

 private:
  Module(const muster_module& description, std::shared_ptr<void> code)
      : code_(std::move(code)), description_(description) {}

  std::shared_ptr<void> code_;
  muster_module description_;
};

using SharedModule = std::shared_ptr<const Module>;

}  // namespace muster::module
