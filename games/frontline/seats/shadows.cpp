#include "games/frontline/seats/shadows.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "games/frontline/order_codec.hpp"
#include "games/frontline/seats/seating.hpp"
#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

// The package's level for the built-in player's, or else its usual one.
std::string level_beside(const ai::brain::Manifest& manifest, sim::Level builtin) {
  const auto found = std::ranges::find_if(manifest.levels, [&](const ai::brain::Level& level) {
    return parse_computer(fmt::format("builtin:{}", name_of(level.difficulty))).value() == builtin;
  });
  return found == manifest.levels.end() ? "" : found->id;
}

std::vector<sim::Order> orders_of_seat(const muster::v1::Frame& frame, std::size_t seat) {
  std::vector<sim::Order> orders;
  for (const muster::v1::Order& order : frame.orders()) {
    if (order.seat() != seat) continue;
    if (auto decoded = decode_order(static_cast<sim::SeatId>(seat), order.payload()))
      orders.push_back(std::move(*decoded));
  }
  return orders;
}

void skip_draws(sim::Random& stream, const std::vector<sim::Order>& orders) {
  for (const sim::Order& order : orders) {
    if (const auto* advance = std::get_if<sim::AdvanceSharedStream>(&order.command))
      stream.skip(advance->draws);
  }
}

}  // namespace

Result<Shadows> Shadows::seat(const BrainLibrary& library, const BrainSpec& spec,
                              const muster::v1::MatchSettings& settings, const sim::World& world) {
  const auto package = library.find(spec.name);
  if (!package) return pass_on(package);
  Shadows shadows(world);
  for (const muster::v1::SeatSettings& seat : settings.seats()) {
    const auto id = static_cast<sim::SeatId>(shadows.followers_.size());
    Follower& follower = shadows.followers_.emplace_back();
    const auto builtin = parse_computer(seat.player());
    if (!builtin) continue;
    BrainSpec at_level = spec;
    if (spec.level.empty()) at_level.level = level_beside((*package)->manifest(), *builtin);
    auto choice = library.choose(at_level, settings.rules());
    if (!choice) return pass_on(choice);
    ai::brain::Seating seating = seating_for(std::move(*choice), settings, id);
    seating.privileged = true;
    follower.shadow = std::make_unique<ai::brain::Shadow>(std::move(seating), world);
  }
  if (std::ranges::none_of(shadows.followers_, [](const Follower& one) { return one.shadow != nullptr; }))
    return fail("a shadow sits beside the built-in player, and no seat has that");
  return shadows;
}

std::vector<Shadows::Line> Shadows::follow(const muster::v1::Frame& frame) {
  std::vector<Line> lines;
  bool differs = false;
  sim::Random stream = world_->state().globals.shared_random;
  for (std::size_t seat = 0; seat < followers_.size(); ++seat) {
    const std::vector<sim::Order> orders = orders_of_seat(frame, seat);
    if (Follower& follower = followers_[seat]; follower.shadow) {
      note(seat, follower.shadow->follow(*world_, stream, orders));
      differs = differs || follower.shadow->differs();
      for (protocol::LogLine& line : follower.log.take())
        lines.push_back({Seat{static_cast<std::uint32_t>(seat)}, std::move(line)});
    }
    skip_draws(stream, orders);
  }
  if (differs) ++verdict_.differing_ticks;
  return lines;
}

void Shadows::note(std::size_t seat, const ai::brain::Thoughts& thoughts) {
  using Kind = protocol::LogLine::Kind;
  Follower& follower = followers_[seat];
  if (!verdict_.first_difference) verdict_.first_difference = follower.shadow->first_difference();
  for (const ai::brain::LogLine& line : thoughts.log) follower.log.add(line.tick, Kind::print, line.text);
  if (const auto& failure = thoughts.failure) {
    follower.log.add(failure->tick, Kind::stop, reason_for(*failure) + '\n' + failure->traceback);
    if (!verdict_.stopped) verdict_.stopped = printable(reason_for(*failure));
  }
}

}  // namespace muster::frontline
