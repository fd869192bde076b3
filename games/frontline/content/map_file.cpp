#include <algorithm>

#include "games/frontline/content/files.hpp"
#include "games/frontline/content/map_frame.hpp"
#include "games/frontline/content/map_groups.hpp"
#include "games/frontline/maps/survey.hpp"
#include "sim/ground/terrain.hpp"

namespace muster::frontline {
namespace {

using sim::Vec2;

// These count the copies that symmetry makes.
constexpr std::size_t max_landforms = 4096;
constexpr std::size_t max_lines = 256;
constexpr std::size_t max_metal_spots = 1024;
constexpr std::size_t max_neutrals = 4096;

constexpr std::int64_t max_line_points = 256;
constexpr std::int64_t max_line_length = 30'000;
constexpr std::int64_t max_landform_reach = 8192;
constexpr std::int64_t max_blocks = 1024;
// Keeps every place in a block within what a Length holds, even for a block that is off the map.
constexpr std::int64_t max_block_offset = 2048;
constexpr std::int64_t max_block_side = 6144;
constexpr Bounds any_height{-in_units(sim::max_terrain_height), in_units(sim::max_terrain_height)};

Vec2 nearest_corner(Vec2 place) {
  return corner_of(sim::cell_at(place + Vec2{sim::cell_size, sim::cell_size} / 2));
}

class MapReader {
 public:
  MapReader(const Section& top, const sim::Rules& rules, const Section* points = nullptr)
      : top_(&top),
        rules_(&rules),
        type_names_(names_of(rules.unit_types)),
        frame_{&map_, &symmetry_, points} {}

  sim::Map read_ground() && {
    read_land();
    read_neutrals();
    return std::move(map_);
  }

  sim::Map read(GroundChecks checks) && {
    read_land();
    read_starts();
    read_army();
    read_trains();
    read_neutrals();
    map_.groups = read_groups(*top_, frame_, *rules_);
    map_.holdings = read_holdings(*top_, frame_);
    for (const sim::Group& group : map_.groups) units_ += group.units.size();
    if (units_ > sim::max_units) {
      top_->fault("army",
                  fmt::format("makes {} units over all starts; the limit is {}", units_, sim::max_units));
    }
    if (checks == GroundChecks::run && top_->sound_so_far()) check_ground();
    return std::move(map_);
  }

 private:
  void read_land() {
    read_frame();
    read_landforms();
    map_.roads = read_lines("roads");
    map_.rails = read_lines("rails");
    read_metal();
    if (const std::int64_t work = sim::terrain_work(map_); work > sim::max_terrain_work) {
      top_->fault("landforms", fmt::format("with the roads and rails, cover {} cells in all; the limit is {}",
                                           work, sim::max_terrain_work));
    }
  }

  void read_frame() {
    const Section sectors = top_->child("sectors", {"east", "south"});
    map_.size = {sim::sector_size * sectors.integer("east", {1, sim::max_map_sectors}),
                 sim::sector_size * sectors.integer("south", {1, sim::max_map_sectors})};
    // Places could only be judged against a size that the author did not mean.
    if (!sectors.sound("east") || !sectors.sound("south")) {
      map_.size = Vec2{sim::sector_size, sim::sector_size} * sim::max_map_sectors;
    }
    std::int32_t copies = top_->integer("symmetry", {1, sim::max_seats}, 1);
    if (copies > 2 && map_.size.x != map_.size.z) {
      top_->fault("symmetry", "can be over 2 only on a square map");
      copies = 1;
    }
    symmetry_ = Symmetry(map_.size, copies);
    map_.base_height = top_->decimal("base_height", any_height, Decimal{map_.base_height.raw}).length();
    map_.weather = top_->choice("weather", as_names(sim::weather_names), sim::Weather::clear);
  }

  sim::Landform read_landform(const Section& section) const {
    const bool level = section.has("level");
    if (level == section.has("raise")) section.fault("", "needs either 'raise' or 'level'");
    const Vec2 from = frame_.pair(section, "at");
    sim::Landform form{
        .mode = level ? sim::Landform::Mode::level : sim::Landform::Mode::raise,
        .from = from,
        .to = section.has("to") ? frame_.pair(section, "to") : from,
        .radius = section.decimal("radius", {0, max_landform_reach}, Decimal{}).length(),
        .slope = section.decimal("slope", {1, max_landform_reach}).length(),
        .height = section.decimal(level ? "level" : "raise", any_height, Decimal{}).length(),
    };
    if (form.radius + form.slope > sim::world_units(max_landform_reach)) {
      section.fault("slope", fmt::format("with the radius, is over {} u", max_landform_reach));
    }
    return form;
  }

  void read_landforms() {
    const Section list = frame_.list(*top_, "landforms", max_landforms);
    for (const std::string& item : list.keys()) {
      const sim::Landform written =
          read_landform(list.child(item, {"raise", "level", "at", "to", "radius", "slope"}));
      std::vector<sim::Landform> copies;
      for (std::size_t copy = 0; copy < symmetry_.copies(); ++copy) {
        sim::Landform form = written;
        form.from = frame_.image(written.from, copy, list, item);
        form.to = frame_.image(written.to, copy, list, item);
        // One that lies across the centre is its own copy, and must not be raised twice.
        const auto same = [&](const sim::Landform& other) {
          return (other.from == form.from && other.to == form.to) ||
                 (other.from == form.to && other.to == form.from);
        };
        if (std::ranges::none_of(copies, same)) copies.push_back(form);
      }
      map_.landforms.insert(map_.landforms.end(), copies.begin(), copies.end());
    }
  }

  sim::Line read_line(const Section& list, const std::string& item) const {
    const Section points = list.list(item, {2, max_line_points});
    sim::Line line;
    for (const std::string& point : points.keys()) {
      const Vec2 place = frame_.pair(points, point);
      if (!line.empty() && within(place - line.back(), sim::world_units(1)) && points.sound(point)) {
        points.fault(point, "is within 1 u of the point before");
      }
      line.push_back(place);
    }
    if (raw_length_of(line) > max_line_length * Decimal::one) {
      list.fault(item, fmt::format("is over {} u long; split it", max_line_length));
    }
    return line;
  }

  std::vector<sim::Line> read_lines(std::string_view key) const {
    const Section list = frame_.list(*top_, key, max_lines);
    std::vector<sim::Line> lines;
    for (const std::string& item : list.keys()) {
      const sim::Line written = read_line(list, item);
      for (std::size_t copy = 0; copy < symmetry_.copies(); ++copy) {
        sim::Line& line = lines.emplace_back();
        for (const Vec2 point : written) line.push_back(frame_.image(point, copy, list, item));
        if (std::ranges::adjacent_find(line) != line.end() && list.sound_so_far()) {
          list.fault(item, "has a copy with two points in one place");
        }
      }
    }
    return lines;
  }

  void read_metal() {
    const Section list = frame_.list(*top_, "metal", max_metal_spots);
    for (const std::string& item : list.keys()) {
      const Vec2 written = nearest_corner(frame_.pair(list, item));
      const auto first_copy = static_cast<std::ptrdiff_t>(map_.metal_spots.size());
      for (std::size_t copy = 0; copy < symmetry_.copies(); ++copy) {
        const Vec2 spot = map_.nearest_inside(nearest_corner(frame_.image(written, copy, list, item)));
        const auto same = std::ranges::find(map_.metal_spots, spot);
        if (same == map_.metal_spots.end()) {
          map_.metal_spots.push_back(spot);
          metal_items_.push_back(item);
        } else if (same - map_.metal_spots.begin() < first_copy && list.sound_so_far()) {
          list.fault(item, "is in the same place as an earlier spot");
        }
      }
    }
  }

  void read_starts() {
    const Section list =
        top_->list("starts", {1, static_cast<std::int64_t>(sim::max_seats / symmetry_.copies())});
    for (const std::string& item : list.keys()) {
      const Section section = list.child(item, {"x", "z", "facing"});
      const Vec2 place = frame_.place(section, "x", "z");
      const sim::Angle facing = read_facing(section);
      for (std::size_t copy = 0; copy < symmetry_.copies(); ++copy) {
        map_.starts.push_back({frame_.image(place, copy, list, item), facing + symmetry_.turn(copy)});
      }
      starts_sound_ = starts_sound_ && section.sound("x") && section.sound("z") && list.sound(item);
    }
  }

  sim::UnitTypeId read_free_unit(const Section& section) const {
    const auto chosen = section.choice("unit", type_names_);
    if (chosen && rules_->unit_types[*chosen].mobility == sim::Mobility::train) {
      section.fault("unit", "is part of a train, so it belongs under 'trains'");
    }
    return static_cast<sim::UnitTypeId>(chosen.value_or(0));
  }

  void check_fit(const Section& section, const sim::Block& block) const {
    const std::int64_t longest_side =
        std::max(block.columns, (block.count + block.columns - 1) / block.columns);
    if (longest_side * block.spacing.raw > max_block_side * Decimal::one) {
      section.fault("", fmt::format("is more than {} u wide or deep; split it", max_block_side));
      return;
    }
    // The corners of the full ranks, and the ends of a short last one.
    const std::int32_t last = block.count - 1;
    const std::int32_t last_rank = last - last % block.columns;
    for (std::size_t start = 0; start < map_.starts.size(); ++start) {
      for (const std::int32_t n :
           {0, std::min(last, block.columns - 1), std::max(0, last_rank - 1), last_rank, last}) {
        if (map_.contains(place_in_block(map_.starts[start], block, n))) continue;
        section.fault("", fmt::format("stands off the map at start {}", start));
        return;
      }
    }
  }

  void read_army() {
    constexpr Bounds any_count{1, sim::max_units};
    constexpr Bounds any_offset{-max_block_offset, max_block_offset};
    const Section list = top_->list("army", {1, max_blocks});
    for (const std::string& item : list.keys()) {
      const Section section = list.child(item, {"unit", "count", "columns", "spacing", "ahead", "right"});
      map_.army.push_back({
          .type = read_free_unit(section),
          .count = section.integer("count", any_count, 1),
          .columns = section.integer("columns", any_count, 1),
          .spacing = section.decimal("spacing", {1, 512}, Decimal::whole(32)).length(),
          .ahead = section.decimal("ahead", any_offset, Decimal{}).length(),
          .right = section.decimal("right", any_offset, Decimal{}).length(),
      });
      if (starts_sound_) check_fit(section, map_.army.back());
      units_ += static_cast<std::uint64_t>(map_.army.back().count) * map_.starts.size();
    }
  }

  std::vector<sim::UnitTypeId> read_cars(const Section& train) const {
    const Section list = train.list("cars", {1, max_cars});
    std::vector<sim::UnitTypeId> cars;
    for (const std::string& item : list.keys()) {
      const auto chosen = list.choice(item, type_names_);
      if (!chosen) continue;
      const sim::UnitType& type = rules_->unit_types[*chosen];
      if (type.mobility != sim::Mobility::train) {
        list.fault(item, fmt::format("'{}' does not run on rails", type.name));
      } else if (item == list.keys().front() && type.speed == sim::Length{}) {
        list.fault(item, fmt::format("'{}' has no speed; a locomotive must come first", type.name));
      }
      cars.push_back(static_cast<sim::UnitTypeId>(*chosen));
    }
    return cars;
  }

  void read_trains() {
    const Section list = frame_.list(*top_, "trains", max_lines);
    for (const std::string& item : list.keys()) {
      const Section section = list.child(item, {"start", "rail", "cars", "task"});
      const std::vector<sim::UnitTypeId> cars = read_cars(section);
      const auto start = frame_.first_copy(section, "start", map_.starts.size());
      const auto rail = frame_.first_copy(section, "rail", map_.rails.size());
      if (!start || !rail) continue;
      if (std::ranges::any_of(map_.trains, [&](const sim::Train& other) { return other.rail == *rail; })) {
        section.fault("rail", "has a train already");
      }
      const sim::Length needed = rail_needed(*rules_, cars);
      for (std::size_t copy = 0; copy < symmetry_.copies(); ++copy) {
        if (needed.raw > raw_length_of(map_.rails[*rail + copy])) {
          section.fault("cars",
                        fmt::format("need {} u of rail, which is more than there is", in_units(needed)));
        }
        map_.trains.push_back({static_cast<std::uint32_t>(*start + copy),
                               static_cast<std::uint32_t>(*rail + copy), cars,
                               read_train_task(section, frame_, copy, *rules_, cars)});
        units_ += cars.size();
      }
    }
  }

  void read_neutrals() {
    const Section list = frame_.list(*top_, "neutrals", max_neutrals);
    for (const std::string& item : list.keys()) {
      const Section section = list.child(item, {"unit", "x", "z"});
      const sim::UnitTypeId type = read_free_unit(section);
      const Vec2 place = frame_.place(section, "x", "z");
      for (std::size_t copy = 0; copy < symmetry_.copies(); ++copy) {
        if (copy > 0 && place == map_.size / 2) break;
        map_.neutrals.push_back({type, frame_.image(place, copy, list, item)});
        neutral_items_.push_back(item);
      }
    }
    units_ += map_.neutrals.size();
  }

  void check_ground() const {
    for (const Misplacement& wrong : survey(map_, *rules_)) {
      const auto report = [&](std::string_view key, const std::string& item) {
        const Section list = top_->optional_list(key, sim::max_units);
        // One copy's fault stands for all.
        if (list.sound(item)) list.fault(item, wrong.what);
      };
      const auto item = [](std::size_t index) { return fmt::format("[{}]", index); };
      switch (wrong.part) {
        case MapPart::start: report("starts", item(wrong.index / symmetry_.copies())); break;
        case MapPart::block: report("army", item(wrong.index)); break;
        case MapPart::group: report("groups", item(wrong.index / symmetry_.copies())); break;
        case MapPart::metal_spot: report("metal", metal_items_[wrong.index]); break;
        case MapPart::neutral: report("neutrals", neutral_items_[wrong.index]); break;
      }
    }
  }

  const Section* top_;
  const sim::Rules* rules_;
  Names type_names_;
  Symmetry symmetry_{{}, 1};
  sim::Map map_;
  MapFrame frame_;
  // Which entry of the file each came from.
  Names metal_items_;
  Names neutral_items_;
  bool starts_sound_ = true;
  std::uint64_t units_ = 0;
};

}  // namespace

sim::Map read_ground(const Section& owner, std::string_view key, const sim::Rules& rules,
                     const Section& points) {
  const Section ground = owner.child(
      key, {"sectors", "symmetry", "base_height", "landforms", "roads", "rails", "metal", "neutrals"});
  return MapReader(ground, rules, &points).read_ground();
}

std::optional<sim::Map> read_map(const ContentText& file, const sim::Rules& rules, GroundChecks checks,
                                 Faults& faults) {
  const auto document = Document::parse(file, faults);
  if (!document) return std::nullopt;
  const Section top(
      {&*document, 1},
      {"format", "description", "sectors", "symmetry", "base_height", "weather", "landforms", "roads",
       "rails", "metal", "starts", "army", "trains", "neutrals", "groups", "territory"},
      faults);
  if (top.has("description")) top.text("description");  // Only for its faults.
  sim::Map map = MapReader(top, rules).read(checks);
  if (!faults.empty()) return std::nullopt;
  return map;
}

Result<sim::Map> read_map(const ContentText& file, const sim::Rules& rules) {
  Faults faults;
  auto map = read_map(file, rules, GroundChecks::skip, faults);
  if (!map) return pass_on(faults.verdict());
  return std::move(*map);
}

}  // namespace muster::frontline
