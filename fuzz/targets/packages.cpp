// A stranger's brain: its zip, its manifest, its scripts at play, and what they saved.
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "ai/brain/sandbox/sandbox.hpp"
#include "fuzz/quick_game.hpp"
#include "fuzz/target.hpp"
#include "games/frontline/simulation.hpp"
#include "tests/support/results.hpp"

namespace muster::fuzz::of_packages {
namespace {

namespace brain = ai::brain;

enum : std::uint32_t {
  file = 1,
  zip = 2,
  choice = 3,  // Follows the brain's name, as in ":hard,waves=3".
  saved = 4,
  ticks = 5,  // Without it, nothing is played.
};
enum : std::uint32_t { file_path = 1, file_bytes = 2 };

// So that an endless loop costs little.
constexpr brain::Limits tight{.memory = 4 * protocol::mib,
                              .phase_instructions = 400'000,
                              .tick_instructions = 200'000,
                              .banked_ticks = 2};

brain::Files files_of(const Fields& input) {
  brain::Files files;
  for (const Field& part : input) {
    const Fields named = split(part.bytes).value_or(Fields{});
    if (part.number == file) files[find(named, file_path).bytes] = find(named, file_bytes).bytes;
  }
  return files;
}

// Returns its save.
Bytes play_package(const brain::SharedPackage& package, const Fields& input) {
  static const v1::Launch launch = skirmish_launch();
  static const sim::Scenario scenario = test::must(quick_game().scenario_of(launch));
  const auto library = std::make_shared<frontline::BrainLibrary>(quick_game().brains());
  library->set_limits(tight);
  v1::MatchSettings settings = launch.settings();
  v1::SeatSettings& seat = *settings.mutable_seats(0);
  seat.set_player("brain:" + library->add({package}) + find(input, choice).bytes);
  if (!library->complete(seat, settings.rules()) || find(input, ticks).number == 0) return {};

  const auto simulation = frontline::make_simulation(scenario, settings, library);
  const auto computer = test::must(simulation->make_computer(Seat{0}, seat.player()));
  if (const Field save = find(input, saved); save.number != 0) computer->restore(save.bytes);
  computer->hear({Seat{1}, "hello"});
  for (std::uint64_t left = 1 + (find(input, ticks).value % 40); left > 0 && computer->stopped().empty();
       --left) {
    if (left == 1) computer->prepare_save();
    const std::vector<Bytes> payloads = computer->think();
    std::vector<protocol::OrderView> orders;
    orders.reserve(payloads.size());
    for (const Bytes& payload : payloads) orders.push_back({Seat{0}, payload});
    simulation->step(orders);
  }
  computer->conclude();
  computer->take_news();
  return computer->save();
}

void run_packages(const Fields& input) {
  const Field archive = find(input, zip);
  const auto package =
      archive.number != 0
          ? brain::Package::open(scratch_file("input.oabrain", archive.bytes), brain::compile_faults)
          : brain::Package::from_files(files_of(input));
  if (package) {
    play_package(*package, input);
  } else {
    brain::describe(package.error());
  }
}

Bytes seed_of(const brain::Files& files) {
  Bytes seed;
  for (const auto& [path, bytes] : files) {
    if (!path.ends_with(".md")) seed += field(file, field(file_path, path) + field(file_bytes, bytes));
  }
  return seed;
}

// As a Lua module, from the editors' annotations.
Bytes api_names() {
  std::set<std::string> names;
  for (const char* part : {"match", "records", "units", "values"}) {
    std::istringstream words(source_file(fmt::format("content/brains/annotations/{}.lua", part)));
    for (std::string word; words >> word;) {
      if (word == "---@field" && words >> word) names.insert(word.substr(0, word.find('?')));
    }
  }
  return fmt::format("return {{ \"{}\" }}", fmt::join(names, "\", \""));
}

Seeds package_seeds() {
  const Bytes manifest = source_file("fuzz/seeds/oabrain.yaml");
  const brain::Files prober{{"oabrain.yaml", manifest},
                            {"brain.lua", source_file("fuzz/seeds/prober.lua")},
                            {"lua/names.lua", api_names()}};
  const brain::Files libraries{{"oabrain.yaml", manifest},
                               {"brain.lua", source_file("fuzz/seeds/libraries.lua")}};
  const auto package = brain::Package::from_files(libraries);
  require(package.has_value(), package ? "" : brain::describe(package.error()));

  const Bytes briefly = field(ticks, 2U);
  Seeds seeds{field(zip, source_file("tests/fixtures/plain-1.oabrain")),
              field(zip, (*package)->pack().value()),
              seed_of({{"oabrain.yaml", manifest}, {"brain.lua", "return {}"}}) +
                  field(choice, ":calm,waves=3,mood=grim"),
              seed_of(libraries) + briefly,
              seed_of(libraries) + briefly + field(saved, play_package(*package, *split(briefly)))};
  for (int waves = 1; waves <= 9; ++waves)
    seeds.push_back(seed_of(prober) + briefly + field(choice, fmt::format(",waves={}", waves)));
  for (const auto& [name, entry] : quick_game().brains().entries())
    seeds.push_back(seed_of(entry.package->files()) + field(ticks, 15U));
  return seeds;
}

}  // namespace

Target target() {
  return {package_seeds, run_packages};
}

}  // namespace muster::fuzz::of_packages
