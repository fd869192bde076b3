#include "server/desync_desk.hpp"

#include <utility>

#include "protocol/text.hpp"
#include "server/games.hpp"

namespace muster::server {

bool ReportAllowance::take(const protocol::Fingerprint& key) {
  if (reports_ == max_reports) return false;
  std::size_t& of_this_key = reports_by_key_[key.hex()];
  if (of_this_key == max_reports_per_key) return false;
  ++of_this_key;
  ++reports_;
  return true;
}

void file_report(const Context& context, v1::DesyncReport report) {
  context.log.warning("desync_explained",
                      {{"room", report.room()},
                       {"name", report.name()},
                       {"tick", report.first_bad_tick()},
                       {"first_difference", report.differences().empty() ? "" : report.differences(0)}});
  if (Archive* archive = context.options.archive) archive->save_report(std::move(report));
}

void DesyncDesk::open_case(Session& session, std::optional<Seat> seat, const v1::Desync& desync) {
  const bool known = desync.tick() > 0 && history_.holds(desync.tick() - 1) &&
                     desync.tick() <= desync.halted_at() && history_.holds(desync.halted_at());
  if (!known || cases_.contains(session.link()) || !allowance_.take(session.key())) return;

  Case& opened = cases_[session.link()];
  opened.excerpt = history_.excerpt_to(desync.halted_at());
  v1::DesyncReport& report = opened.report;
  report.set_match_id(room_.match_id());
  report.set_room(room_.name());
  report.set_name(session.person()->name);
  if (seat) report.set_seat(raw(*seat));
  report.set_first_bad_tick(desync.tick());
  report.set_server_checksum(history_.frames_between(desync.tick() - 1, desync.tick()).front()->checksum());
  report.set_client_checksum(desync.checksum());
  report.set_compared_tick(desync.halted_at());
  // Room for a state that has grown since the checkpoint, but not for a flood.
  session.request_state(4 * opened.excerpt.checkpoint.snapshot->size() + protocol::mib);
}

void DesyncDesk::receive_state(const Session& session, Bytes packed) {
  auto open = cases_.extract(session.link());
  if (!open) return;
  ++jobs_;
  context_.workers.compute(
      [this, open = std::move(open.mapped()), packed = std::move(packed)]() mutable {
        return compare(std::move(open), packed);
      },
      [this, name = session.person()->name](Instant, Result<v1::DesyncReport> report) {
        --jobs_;
        if (!report) {
          context_.log.warning("desync_unexplained",
                               {{"room", room_.name()}, {"name", name}, {"reason", report.error().message}});
          return;
        }
        file_report(context_, std::move(*report));
      });
}

Result<v1::DesyncReport> DesyncDesk::compare(Case open, BytesView packed) const {
  auto theirs = protocol::unpack(packed);
  if (!theirs) return pass_on(theirs);
  const auto ours = open.excerpt.rebuild(game_of(context_, room_.launch()), room_.launch());
  if (!ours) return pass_on(ours);
  const auto differences = ours->simulation().diff(theirs->snapshot().state());
  if (!differences) return pass_on(differences);

  v1::DesyncReport& report = open.report;
  for (const std::string& line : *differences) report.add_differences(printable(line));
  report.set_server_state(ours->simulation().snapshot());
  report.set_client_state(std::move(*theirs->mutable_snapshot()->mutable_state()));
  *report.mutable_launch() = room_.launch();
  return std::move(report);
}

}  // namespace muster::server
