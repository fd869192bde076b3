#include "replay/compare.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "protocol/terms.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"
#include "replay/simulated_player.hpp"

namespace muster::replay {
namespace {

using Lines = std::vector<std::string>;

template <class T>
void note(Lines& lines, std::string_view what, const T& here, const T& there) {
  if (here != there) lines.push_back(printable(fmt::format("{}: {} here, {} there", what, here, there)));
}

void note_bytes(Lines& lines, std::string_view what, BytesView here, BytesView there) {
  if (here == there) return;
  lines.push_back(
      fmt::format("{}: differs from byte {}", what, std::ranges::mismatch(here, there).in1 - here.begin()));
}

void compare_terms(const v1::GameTerms& here, const v1::GameTerms& there, Lines& lines) {
  note(lines, "relayed", here.relayed(), there.relayed());
  note(lines, "input_every_tick", here.input_every_tick(), there.input_every_tick());
  note(lines, "checksum_interval", here.checksum_interval(), there.checksum_interval());
  note(lines, "content_hash", to_hex(here.content_hash()), to_hex(there.content_hash()));
  note_bytes(lines, "settings", here.settings(), there.settings());
}

void compare_settings(const v1::MatchSettings& here, const v1::MatchSettings& there, Lines& lines) {
  note(lines, "map", here.map(), there.map());
  note(lines, "rules", here.rules(), there.rules());
  note(lines, "seed", here.seed(), there.seed());
  note(lines, "enforce_fog", here.enforce_fog(), there.enforce_fog());
  note(lines, "watcher_delay_s", here.watcher_delay_s(), there.watcher_delay_s());
  compare_terms(here.terms(), there.terms(), lines);
  note(lines, "seats", here.seats_size(), there.seats_size());
  for (int seat = 0; seat < std::min(here.seats_size(), there.seats_size()); ++seat) {
    const v1::SeatSettings& ours = here.seats(seat);
    const v1::SeatSettings& theirs = there.seats(seat);
    const std::string name = fmt::format("seats[{}].", seat);
    note(lines, name + "player", ours.player(), theirs.player());
    note(lines, name + "team", ours.team(), theirs.team());
    note(lines, name + "start", ours.start(), theirs.start());
    note_bytes(lines, name + "data", ours.data(), theirs.data());
    note(lines, name + "name", "'" + ours.name() + "'", "'" + theirs.name() + "'");
  }
}

void compare_content(const v1::Launch& here, const v1::Launch& there, Lines& lines) {
  std::map<std::string_view, std::pair<std::optional<BytesView>, std::optional<BytesView>>> files;
  for (const v1::ContentFile& file : here.content()) files[file.path()].first = file.data();
  for (const v1::ContentFile& file : there.content()) files[file.path()].second = file.data();
  for (const auto& [path, data] : files) {
    const auto& [ours, theirs] = data;
    if (ours == theirs) continue;
    if (!ours || !theirs) {
      lines.push_back(fmt::format("content {}: only {}", printable(path), ours ? "here" : "there"));
      continue;
    }
    const auto line = 1 + std::count(ours->begin(), std::ranges::mismatch(*ours, *theirs).in1, '\n');
    lines.push_back(fmt::format("content {}: differs from line {}", printable(path), line));
  }
}

Lines compare_launches(const v1::Launch& here, const v1::Launch& there) {
  Lines lines;
  note(lines, "game", here.game(), there.game());
  note(lines, "rules_version", here.rules_version(), there.rules_version());
  note(lines, "tick_us", here.tick_us(), there.tick_us());
  compare_settings(here.settings(), there.settings(), lines);
  compare_content(here, there, lines);
  return lines;
}

void compare_orders(const v1::Frame& here, const v1::Frame& there, Lines& lines) {
  const auto effect = [](const v1::Order& order) {
    return std::tuple(order.seat(), BytesView(order.payload()), order.voided());
  };
  const auto [ours, theirs] = std::ranges::mismatch(here.orders(), there.orders(), {}, effect, effect);
  if (ours == here.orders().end() && theirs == there.orders().end()) return;
  const auto describe = [](const v1::Frame& frame, auto order) -> std::string {
    if (order == frame.orders().end()) return "none";
    return fmt::format("{} bytes from seat {}", order->payload().size(), order->seat());
  };
  lines.push_back(fmt::format("orders[{}] differs: {} here, {} there", ours - here.orders().begin(),
                              describe(here, ours), describe(there, theirs)));
}

Result<> compare_endings(Reader& here, Reader& there, Lines& lines) {
  for (Reader* reader : {&here, &there}) {
    auto frame = reader->next_frame();
    while (frame && *frame) frame = reader->next_frame();
    if (!frame) return pass_on(frame);
  }
  const auto ending_of = [](const Reader& reader) {
    return reader.ending() ? protocol::name_of(*reader.ending()) : "none";
  };
  note(lines, "ticks", here.tick(), there.tick());
  note(lines, "ending", ending_of(here), ending_of(there));
  return {};
}

// Two relayed matches tell of one tick's checksum in different frames.
class AgreedChecksums {
 public:
  // The first tick of which both have told, and differently.
  std::optional<Tick> compare(const v1::Frame& here, const v1::Frame& there, Lines& lines) {
    for (const v1::TickChecksum& agreed : here.agreed()) here_[agreed.tick()] = Checksum{agreed.checksum()};
    for (const v1::TickChecksum& agreed : there.agreed()) there_[agreed.tick()] = Checksum{agreed.checksum()};
    while (!here_.empty() && !there_.empty()) {
      const auto [tick, ours] = *here_.begin();
      const auto [their_tick, theirs] = *there_.begin();
      if (tick == their_tick && ours != theirs) {
        note(lines, "agreed checksum", to_hex(ours), to_hex(theirs));
        return tick;
      }
      if (tick <= their_tick) here_.erase(tick);
      if (their_tick <= tick) there_.erase(their_tick);
    }
    for (auto* waiting : {&here_, &there_}) {
      while (waiting->size() > max_waiting) waiting->erase(waiting->begin());
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t max_waiting = 16'384;

  std::map<Tick, Checksum> here_;
  std::map<Tick, Checksum> there_;
};

Result<> compare_frames(Reader& here, Reader& there, Comparison& comparison) {
  Lines& lines = comparison.frames;
  AgreedChecksums agreed;
  while (lines.empty() && here.checksum() == there.checksum()) {
    const auto ours = here.next_frame();
    if (!ours) return pass_on(ours);
    const auto theirs = there.next_frame();
    if (!theirs) return pass_on(theirs);
    if (*ours == nullptr || *theirs == nullptr) return compare_endings(here, there, lines);
    comparison.first_desync_tick = agreed.compare(**ours, **theirs, lines);
    if (comparison.first_desync_tick) return {};
    compare_orders(**ours, **theirs, lines);
  }
  note(lines, "checksum", to_hex(here.checksum()), to_hex(there.checksum()));
  comparison.first_desync_tick = here.tick();
  return {};
}

Result<SimulatedPlayer> play_to(Reader& reader, const protocol::Game& game, Tick tick) {
  auto player = SimulatedPlayer::open(reader, game);
  if (!player) return player;
  if (const auto reached = player->seek(tick); !reached) return pass_on(reached);
  return player;
}

Result<Lines> diff_simulations(Reader& here, Reader& there, const protocol::Game& game, Tick tick) {
  const auto ours = play_to(here, game, tick);
  if (!ours) return pass_on(ours);
  const auto theirs = play_to(there, game, tick);
  if (!theirs) return pass_on(theirs);
  return ours->state().simulation().diff(theirs->state().simulation().snapshot());
}

// A build that computes wrongly leaves frames that this one cannot follow, but its checkpoints hold what it
// had. Leaves the readers at the checkpoint.
Result<Lines> diff_next_checkpoints(Reader& here, Reader& there, const protocol::Game& game, Tick tick) {
  auto state = protocol::MatchState::launch(game, here.header().launch());
  if (!state) return pass_on(state);
  if (const auto sought = here.seek(std::max(tick, Tick{1}) - 1); !sought) return pass_on(sought);
  for (;;) {
    const auto entry = here.next();
    if (!entry) return pass_on(entry);
    if (entry->is_end()) return fail("they share no checkpoint after tick {}", tick);
    if (entry->checkpoint == nullptr || here.tick() < tick ||
        there.checkpoint_before(here.tick()) != here.tick())
      continue;
    return state->load(*entry->checkpoint)
        .and_then([&] { return there.seek(here.tick()); })
        .and_then([&](const v1::Snapshot* theirs) { return state->simulation().diff(theirs->state()); });
  }
}

Result<Lines> diff_states(Reader& here, Reader& there, const protocol::Game& game, Tick tick) {
  for (const Reader* reader : {&here, &there}) {
    const v1::Launch& launch = reader->header().launch();
    if (protocol::is_relayed(launch))
      return fail("{} is of a relayed match, whose state only its game can read", reader->name());
    if (can_simulate(game, launch)) continue;
    if (launch.game() != game.id()) {
      return fail("{} is a replay of {}; give that game's module with --module", reader->name(),
                  printable(launch.game(), 80));
    }
    return fail("{} needs rules version {} of {}, and this release has version {} of {}", reader->name(),
                launch.rules_version(), printable(launch.game()), game.rules_version(), game.id());
  }
  auto simulated = diff_simulations(here, there, game, tick);
  if (simulated) return simulated;
  auto stored = diff_next_checkpoints(here, there, game, tick);
  return stored ? stored : simulated;
}

}  // namespace

Result<Comparison> compare(Reader& here, Reader& there, const protocol::Game& game) {
  Comparison comparison{.setup = compare_launches(here.header().launch(), there.header().launch())};
  if (const auto compared = compare_frames(here, there, comparison); !compared) return pass_on(compared);
  if (!comparison.first_desync_tick) return comparison;
  comparison.fields = diff_states(here, there, game, *comparison.first_desync_tick);
  if (comparison.fields) comparison.compared_tick = here.tick();
  return comparison;
}

}  // namespace muster::replay
