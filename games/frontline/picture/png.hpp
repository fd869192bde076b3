#pragma once

#include <string_view>

#include "games/frontline/picture/canvas.hpp"
#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

namespace muster::frontline {

// How every PNG file begins.
inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

Result<Bytes> encode_png(const Canvas& canvas);

}  // namespace muster::frontline
