#include "server/relay/past.hpp"

#include <algorithm>

#include "replay/reader.hpp"
#include "server/history.hpp"

namespace muster::server {

Result<RelayPast> RelayPast::read(const std::filesystem::path& replay, Tick last_tick,
                                  std::size_t max_log_bytes) {
  auto reader = replay::Reader::open(replay);
  if (!reader) return pass_on(reader);
  const v1::Launch& launch = reader->header().launch();
  const Tick shown_to_all = last_tick - std::min(last_tick, watcher_delay_ticks(launch));
  RelayPast past(launch.settings());
  // What follows the last sound chunk is about to be cut off.
  for (auto entry = reader->next(); entry && !entry->is_end() && reader->tick() <= last_tick;
       entry = reader->next()) {
    if (entry->save != nullptr) {
      const FeedId feed{raw(past.saves.last_feed()) + 1};
      past.saves.add({entry->save->tick(), PeerSave::Trust::backed, pack_snapshot(*entry->save, feed), feed},
                     shown_to_all);
    } else if (entry->frame != nullptr) {
      if (const auto appended = past.log.append(*entry->frame); !appended) return pass_on(appended);
      past.log.trim_to(max_log_bytes);
    }
  }
  if (past.log.last_tick() != last_tick) return reader->ends_before(last_tick);
  return past;
}

}  // namespace muster::server
