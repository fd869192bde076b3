#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Pictures are only looked at and never feed the simulation, so they may use floating point.
namespace muster::frontline {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

// `share` of the second, held within 0 to 1.
Colour mixed(Colour first, Colour second, double share);

// In pixels from the top left corner.
struct Point {
  double x = 0;
  double y = 0;
};

// Rows of pixels, and shapes with smooth edges. What falls outside is cut off.
class Canvas {
 public:
  Canvas(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  Colour& at(int x, int y) { return pixels_[index_of(x, y)]; }
  Colour at(int x, int y) const { return pixels_[index_of(x, y)]; }
  std::span<const Colour> pixels() const { return pixels_; }

  void line(Point from, Point to, double half_width, Colour colour);
  void disc(Point centre, double radius, Colour colour) { line(centre, centre, radius, colour); }
  void ring(Point centre, double radius, double half_width, Colour colour);
  // A convex one with its corners in clockwise order, grown by a margin.
  void polygon(std::span<const Point> corners, double margin, Colour colour);
  // In digits of that height.
  void number(Point centre, unsigned value, double height, double half_width, Colour colour);

 private:
  std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(x);
  }
  // `outside` says how far a point is beyond the shape's edge.
  void fill(std::span<const Point> around, double margin, Colour colour, auto&& outside);

  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace muster::frontline
