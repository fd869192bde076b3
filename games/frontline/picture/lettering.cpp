#include "games/frontline/picture/lettering.hpp"

#include <array>

#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

constexpr std::string_view glyph_names = "abcdefghijklmnopqrstuvwxyz0123456789-_.";
// Strokes through a grid three wide and five high, whose points are lettered row by row. A space lifts the
// pen.
constexpr std::array<std::string_view, glyph_names.size()> glyphs{
    "mdbfo gi",   "mabfhlnm gh", "cbdjno",   "mabflnm", "camo gh", "cam gh",  "cbdjnoih", "am co gi",
    "ac bn mo",   "clnj",        "am cgo",   "amo",     "mahco",   "maoc",    "bdjnlfb",  "mabfhg",
    "bdjnlfb ko", "mabfhg ho",   "cbdlnm",   "ac bn",   "ajnlc",   "anc",     "amhoc",    "ao cm",
    "ahc hn",     "acmo",        "acoma mc", "dbn mo",  "dbfmo",   "acom hi", "agi co",   "caghlnm",
    "camoig",     "acn",         "acoma gi", "igacom",  "gi",      "mo",      "nn"};
// Of the height.
constexpr double glyph_width = 0.6;
constexpr double glyph_advance = 0.92;

}  // namespace

double width_of_text(std::string_view text, double height) {
  return ((glyph_advance * (static_cast<double>(text.size()) - 1)) + glyph_width) * height;
}

void write_text(Canvas& canvas, Point top_left, std::string_view text, double height, double half_width,
                Colour colour) {
  for (const char letter : lower_case(text)) {
    const auto point = [&](char name) {
      const int column = (name - 'a') % 3;
      const int row = (name - 'a') / 3;
      return Point{top_left.x + (height * glyph_width * column / 2), top_left.y + (height * row / 4)};
    };
    const std::size_t found = glyph_names.find(letter);
    const std::string_view glyph = found == std::string_view::npos ? "" : glyphs.at(found);
    for (std::size_t next = 1; next < glyph.size(); ++next) {
      if (glyph[next - 1] != ' ' && glyph[next] != ' ')
        canvas.line(point(glyph[next - 1]), point(glyph[next]), half_width, colour);
    }
    top_left.x += glyph_advance * height;
  }
}

}  // namespace muster::frontline
