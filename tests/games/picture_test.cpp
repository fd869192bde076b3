#include <algorithm>

#include <gmock/gmock.h>
#include <png.h>

#include "games/frontline/picture/painter.hpp"
#include "games/frontline/picture/png.hpp"
#include "sim/world.hpp"
#include "tests/games/shipped.hpp"

namespace muster::frontline {
namespace {

Colour colour_at(const Painter& painter, const Canvas& canvas, sim::Vec2 where) {
  const Point point = painter.point_of(where);
  return canvas.at(static_cast<int>(point.x), static_cast<int>(point.y));
}

TEST(Picture, ShowsWaterAndLandInTheMapsProportions) {
  const sim::Map map{.size = place(1024, 512),
                     .landforms = {{sim::Landform::Mode::level, place(900, 100), place(900, 100),
                                    sim::world_units(80), sim::world_units(20), sim::world_units(-40)}}};
  const Painter painter(map, sim::Terrain(map, standard_rules()), 128);
  const Canvas canvas = painter.preview(map);
  EXPECT_EQ(canvas.width(), 128);
  EXPECT_EQ(canvas.height(), 64);
  const Colour lake = colour_at(painter, canvas, place(900, 100));
  const Colour field = colour_at(painter, canvas, place(900, 400));
  EXPECT_GT(lake.blue, lake.green);
  EXPECT_GT(field.green, field.blue);
}

TEST(Picture, ShowsAUnitInItsSeatsColour) {
  const sim::Map map{.size = place(512, 512), .starts = {{place(50, 50), {}}, {place(450, 450), {}}}};
  sim::World world({standard_rules(), map, {{sim::TeamId{0}, 0}, {sim::TeamId{1}, 1}}});
  ASSERT_TRUE(world.spawn(sim::SeatId{1}, *standard_rules().find_type("tank"), place(200, 300)));
  const Painter painter(map, world.terrain(), 256);
  EXPECT_EQ(colour_at(painter, painter.picture(world.scenario(), world.state()), place(200, 300)),
            seat_colour(1));
}

TEST(Picture, CutsOffShapesAtItsEdges) {
  constexpr Colour red{255, 0, 0};
  Canvas canvas(8, 8);
  canvas.disc({-500, 900}, 5, red);
  EXPECT_EQ(std::ranges::count(canvas.pixels(), Colour{}), 64);
  canvas.disc({4, 4}, 500, red);
  EXPECT_EQ(std::ranges::count(canvas.pixels(), red), 64);
}

TEST(Picture, ComesBackFromItsPngUnchanged) {
  Canvas canvas(7, 5);
  canvas.disc({2, 3}, 2, {250, 120, 10});
  const Bytes png = encode_png(canvas).value();
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  ASSERT_NE(png_image_begin_read_from_memory(&image, png.data(), png.size()), 0);
  std::vector<Colour> pixels(std::size_t{image.width} * image.height);
  ASSERT_NE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr), 0);
  EXPECT_TRUE(std::ranges::equal(pixels, canvas.pixels()));
}

}  // namespace
}  // namespace muster::frontline
