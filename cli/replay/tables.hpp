#pragma once

#include "cli/replay/table_writer.hpp"
#include "protocol/game.hpp"
#include "replay/reader.hpp"

namespace muster::cli {

// One table of a Frontline replay, from its frames and its record track alone. The units are those of the
// last update at or before `last_tick`; the other tables run from the start to that tick.
Result<> write_table(ExportTable table, replay::Reader& reader, const protocol::Game& game, Tick last_tick,
                     TableWriter& out);

}  // namespace muster::cli
