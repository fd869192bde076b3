#pragma once

#include <iosfwd>
#include <optional>

#include "sim/scenario.hpp"

// A scenario as decimal numbers, one field after another, so that a build without the YAML reader can load
// it whatever its processor's widths and alignments. The reader trusts the writer.
namespace muster::test {

void write_scenario(std::ostream& out, sim::Scenario scenario);
// Nothing if the text is too short or too long.
std::optional<sim::Scenario> read_scenario(std::istream& in);

}  // namespace muster::test
