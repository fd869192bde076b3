#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/result.hpp"

namespace muster::frontline {
class BrainLibrary;
}

namespace muster::cli {

// The brains that this process's own user may name: built in, installed in the data directory, or by a path.
class LocalBrains {
 public:
  // An empty name stands for no directory.
  explicit LocalBrains(std::string data_dir);

  // The player as the library knows it. A brain's package is read and its options checked; any other player
  // is left as it is.
  Result<std::string> admit(std::string_view player);
  Result<std::optional<std::string>> admit_if_given(const std::optional<std::string>& player);
  const std::shared_ptr<frontline::BrainLibrary>& library() const { return library_; }

 private:
  Result<std::string> admit_package(const std::string& name_or_path);

  // Emptied once it has been read, which only a brain's name brings about.
  std::string data_dir_;
  std::vector<Error> left_out_;
  std::shared_ptr<frontline::BrainLibrary> library_;
};

// "classic" as "brain:classic", for a flag that takes nothing but brains.
std::string as_brain(std::string_view package);

}  // namespace muster::cli
