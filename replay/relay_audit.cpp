#include "replay/relay_audit.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "protocol/match_state.hpp"
#include "protocol/terms.hpp"
#include "protocol/text.hpp"

namespace muster::replay {
namespace {

// A server judges a tick, and takes a save of it, within a minute of play, which is far fewer than these.
constexpr std::size_t max_audited_ticks = 65'536;

std::size_t hash_of_ledger(const protocol::Ledger& ledger) {
  v1::Snapshot snapshot;
  ledger.write_to(snapshot);
  return std::hash<Bytes>()(snapshot.SerializeAsString());
}

class RelayAuditor {
 public:
  explicit RelayAuditor(const v1::MatchSettings& settings)
      : ledger_(settings), interval_(std::max(1U, settings.terms().checksum_interval())) {}

  Result<> check(const Entry& entry, Tick tick) {
    if (entry.save != nullptr) return check_save(*entry.save);
    if (entry.checkpoint != nullptr)
      return check_ledger("checkpoint", *entry.checkpoint, hash_of_ledger(ledger_));
    for (const v1::TickChecksum& agreed : entry.frame->agreed()) {
      if (auto sound = check_agreed(agreed, tick); !sound) return sound;
    }
    if (auto noted = ledger_.note(*entry.frame); !noted) return noted;
    if (tick % interval_ == 0) checked_[tick] = {hash_of_ledger(ledger_)};
    if (checked_.size() > max_audited_ticks) checked_.erase(checked_.begin());
    return {};
  }

  RelayAudit audit;

 private:
  struct CheckedTick {
    std::size_t ledger = 0;
    std::optional<Checksum> checksum{};
  };

  Result<> check_agreed(const v1::TickChecksum& agreed, Tick tick) {
    ++audit.agreed_checksums;
    if (agreed.tick() >= tick || agreed.tick() <= last_agreed_ || agreed.tick() % interval_ != 0)
      return fail("the checksum of tick {} is out of place", agreed.tick());
    last_agreed_ = agreed.tick();
    return note_checksum(agreed.tick(), Checksum{agreed.checksum()});
  }

  Result<> check_save(const v1::Snapshot& save) {
    ++audit.saves;
    const auto checked = checked_.find(save.tick());
    if (checked == checked_.end()) return fail("the save of tick {} is out of place", save.tick());
    return check_ledger("save", save, checked->second.ledger).and_then([&] {
      return note_checksum(save.tick(), Checksum{save.checksum()});
    });
  }

  // Either the save or the agreement may come first.
  Result<> note_checksum(Tick tick, Checksum checksum) {
    const auto checked = checked_.find(tick);
    if (checked == checked_.end()) return {};
    std::optional<Checksum>& known = checked->second.checksum;
    if (known && *known != checksum) {
      return fail("the save of tick {} and the players' agreement differ: {} and {}", tick, to_hex(*known),
                  to_hex(checksum));
    }
    known = checksum;
    return {};
  }

  Result<> check_ledger(std::string_view what, const v1::Snapshot& snapshot, std::size_t expected) const {
    if (protocol::Ledger theirs = ledger_; theirs.load(snapshot) && hash_of_ledger(theirs) == expected)
      return {};
    return fail("the {} of tick {} has other order numbers, presence or inputs than the frames give", what,
                snapshot.tick());
  }

  protocol::Ledger ledger_;
  Tick interval_;
  Tick last_agreed_ = 0;
  std::map<Tick, CheckedTick> checked_;
};

}  // namespace

Result<RelayAudit> audit_relayed(Reader& reader, std::optional<Tick> to) {
  const v1::MatchSettings& settings = reader.header().launch().settings();
  if (const auto sound = protocol::launch_from_terms(settings); !sound)
    return fail("{} has settings that no server would take: {}", reader.name(), sound.error().message);
  RelayAuditor auditor(settings);
  while (reader.tick() != to) {
    const auto entry = reader.next();
    if (!entry) return pass_on(entry);
    if (entry->is_end() && to) return reader.ends_before(*to);
    if (entry->is_end()) break;
    if (const auto sound = auditor.check(*entry, reader.tick()); !sound) {
      auditor.audit.contradiction = fmt::format("at tick {} {}", reader.tick(), sound.error().message);
      break;
    }
  }
  return auditor.audit;
}

}  // namespace muster::replay
