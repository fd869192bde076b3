#include "server/prelude.hpp"

#include <limits>
#include <system_error>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "replay/recovery.hpp"

namespace muster::server {
namespace {

// A replay's file name ends in as many.
constexpr std::size_t least_id_digits = 8;

Result<replay::Remains> read_match(const std::filesystem::path& replays, const std::string& id) {
  if (id.size() < least_id_digits) return fail("give at least {} digits of the match's id", least_id_digits);
  const std::string ending = fmt::format("-{}.mreplay", id.substr(0, least_id_digits));
  std::error_code absent;
  for (std::filesystem::directory_iterator entry(replays, absent), end; entry != end;
       entry.increment(absent)) {
    if (!entry->path().filename().string().ends_with(ending)) continue;
    auto remains = replay::read_remains(entry->path(), std::numeric_limits<Tick>::max());
    if (!remains) return fail("the replay of that match cannot be read");
    if (remains->header.match_id().starts_with(id)) return remains;
  }
  return fail("the server has no replay of match {}", printable(id, protocol::max_name_bytes));
}

}  // namespace

Result<Prelude> read_prelude(const std::filesystem::path& replays, const protocol::Game& game,
                             const v1::Restart& restart) {
  auto remains = read_match(replays, lower_case(trim(restart.match_id())));
  if (!remains) return pass_on(remains);
  const v1::Launch& launch = remains->header.launch();
  if (launch.game() != game.id() || launch.rules_version() != game.rules_version())
    return fail("that match was played under other rules than this server's");
  std::vector<v1::Frame>& frames = remains->frames;
  if (!frames.empty() && frames.back().has_ending()) frames.pop_back();
  if (restart.tick() > frames.size()) return fail("that match can be restarted up to tick {}", frames.size());
  frames.resize(restart.tick());

  protocol::Ledger ledger(launch.settings());
  for (const v1::Frame& frame : frames) {
    if (const auto noted = ledger.note(frame); !noted) return pass_on(noted);
  }
  return Prelude{launch, std::move(frames), std::move(ledger)};
}

}  // namespace muster::server
