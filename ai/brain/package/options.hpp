#pragma once

#include <vector>

#include "ai/brain/package/document.hpp"
#include "ai/brain/package/manifest.hpp"

namespace muster::ai::brain {

std::vector<Option> read_options(const Field& options);
// The error says what the option accepts.
tl::expected<OptionValue, std::string> value_for(const Option& option, std::string_view text);

}  // namespace muster::ai::brain
