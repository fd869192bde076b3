#include "games/frontline/picture/canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>

namespace muster::frontline {
namespace {

double distance(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// Each digit is one stroke through the points of a grid two wide and three high, numbered row by row.
constexpr std::array<std::string_view, 10> strokes{"01540",  "15",     "013245", "0132354", "02315",
                                                   "102354", "104532", "015",    "2015423", "320154"};

}  // namespace

Colour mixed(Colour first, Colour second, double share) {
  const auto blend = [part = std::clamp(share, 0.0, 1.0)](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * part));
  };
  return {blend(first.red, second.red), blend(first.green, second.green), blend(first.blue, second.blue)};
}

Canvas::Canvas(int width, int height) : width_(width), height_(height), pixels_(index_of(0, height)) {}

void Canvas::fill(std::span<const Point> around, double margin, Colour colour, auto&& outside) {
  const auto [left, right] = std::ranges::minmax(around, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(around, {}, &Point::y);
  const auto edge = [](double place, int size) {
    return static_cast<int>(std::clamp<double>(place, 0, size));
  };
  for (int y = edge(top.y - margin - 1, height_); y < edge(bottom.y + margin + 2, height_); ++y) {
    for (int x = edge(left.x - margin - 1, width_); x < edge(right.x + margin + 2, width_); ++x) {
      const double cover = 0.5 + margin - outside(Point{x + 0.5, y + 0.5});
      if (cover > 0) at(x, y) = mixed(at(x, y), colour, cover);
    }
  }
}

void Canvas::line(Point from, Point to, double half_width, Colour colour) {
  const Point run{to.x - from.x, to.y - from.y};
  const double square = std::max(run.x * run.x + run.y * run.y, 1e-9);
  fill(std::array{from, to}, half_width, colour, [&](Point point) {
    const double along =
        std::clamp(((point.x - from.x) * run.x + (point.y - from.y) * run.y) / square, 0.0, 1.0);
    return distance(point, {from.x + run.x * along, from.y + run.y * along});
  });
}

void Canvas::ring(Point centre, double radius, double half_width, Colour colour) {
  fill(std::array{Point{centre.x - radius, centre.y - radius}, Point{centre.x + radius, centre.y + radius}},
       half_width, colour, [&](Point point) { return std::abs(distance(point, centre) - radius); });
}

void Canvas::polygon(std::span<const Point> corners, double margin, Colour colour) {
  fill(corners, margin, colour, [&](Point point) {
    double furthest = std::numeric_limits<double>::lowest();
    Point from = corners.back();
    for (const Point to : corners) {
      const double left = (point.x - from.x) * (to.y - from.y) - (point.y - from.y) * (to.x - from.x);
      furthest = std::max(furthest, left / distance(from, to));
      from = to;
    }
    return furthest;
  });
}

void Canvas::number(Point centre, unsigned value, double height, double half_width, Colour colour) {
  const std::string digits = std::to_string(value);
  const double step = height / 2;
  const double advance = step * 1.7;
  double left = centre.x - (advance * static_cast<double>(digits.size() - 1) + step) / 2;
  for (const char digit : digits) {
    const auto point = [&](char name) {
      const int column = (name - '0') % 2;
      const int row = (name - '0') / 2;
      return Point{left + step * (digit == '1' ? 0.5 : column), centre.y + step * (row - 1)};
    };
    const std::string_view stroke = strokes[static_cast<std::size_t>(digit - '0')];
    for (std::size_t next = 1; next < stroke.size(); ++next) {
      line(point(stroke[next - 1]), point(stroke[next]), half_width, colour);
    }
    left += advance;
  }
}

}  // namespace muster::frontline
