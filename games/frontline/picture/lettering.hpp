#pragma once

#include <string_view>

#include "games/frontline/picture/canvas.hpp"

namespace muster::frontline {

// In pixels, for capitals of that height.
double width_of_text(std::string_view text, double height);
// In capitals. What is not a letter, a digit, '-', '_' or '.' is left blank.
void write_text(Canvas& canvas, Point top_left, std::string_view text, double height, double half_width,
                Colour colour);

}  // namespace muster::frontline
