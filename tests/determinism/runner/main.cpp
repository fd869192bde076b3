// determinism-runner TICK... < SCENARIO: plays the scenario, and prints each tick with its checksum.
#include <exception>
#include <iomanip>
#include <iostream>
#include <string>
#include <utility>

#include "tests/determinism/runner/bare_match.hpp"
#include "tests/determinism/runner/scenario_text.hpp"

int main(int argc, char** argv) try {
  auto scenario = muster::test::read_scenario(std::cin);
  if (!scenario) {
    std::cerr << "Standard input is not a scenario that this version has exported.\n";
    return 1;
  }
  muster::test::BareMatch match(std::move(*scenario));
  for (int index = 1; index < argc; ++index) {
    const auto tick = static_cast<muster::sim::Tick>(std::stoul(argv[index]));
    std::cout << std::dec << tick << ' ' << std::hex << std::setfill('0') << std::setw(16)
              << match.play_to(tick) << '\n';
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
