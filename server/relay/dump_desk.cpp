#include "server/relay/dump_desk.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "protocol/dumps.hpp"

namespace muster::server {

bool DumpDesk::open_case(Instant now, const Jury::Finding& finding, RelayFollower& suspect,
                         RelayFollower& other, Tick tick) {
  if (case_ || !allowance_.take(suspect.session->key())) return false;
  case_ = {{}, {other.session->link(), suspect.session->link()}, now + patience};
  v1::DesyncReport& report = case_->report;
  report.set_match_id(room_.match_id());
  report.set_room(room_.name());
  report.set_name(suspect.session->person()->name);
  report.set_seat(raw(finding.vote.seat));
  report.set_other_name(other.session->person()->name);
  report.set_undecided(!finding.outvoted);
  report.set_first_bad_tick(finding.tick);
  report.set_server_checksum(raw(finding.other.checksum));
  report.set_client_checksum(raw(finding.vote.checksum));
  report.set_compared_tick(tick);
  *report.mutable_launch() = room_.launch();
  suspect.ask(v1::StateRequest::KIND_DUMP, tick);
  other.ask(v1::StateRequest::KIND_DUMP, tick);
  return true;
}

void DumpDesk::receive(LinkId link, Upload upload) {
  if (!case_ || upload.tick != case_->report.compared_tick() || std::ranges::count(case_->links, link) == 0)
    return;
  v1::DesyncReport& report = case_->report;
  *(link == case_->links.front() ? report.mutable_server_state() : report.mutable_client_state()) =
      std::move(upload.state);
  if (!report.server_state().empty() && !report.client_state().empty()) close_case();
}

void DumpDesk::advance(Instant now) {
  if (!case_ || now < case_->deadline) return;
  context_.log.warning("desync_unexplained",
                       {{"room", room_.name()},
                        {"name", case_->report.name()},
                        {"reason", "the players did not both send a dump of their state"}});
  case_.reset();
}

void DumpDesk::close_case() {
  ++jobs_;
  context_.workers.compute(
      [report = std::move(case_->report)]() mutable {
        for (std::string& line : protocol::diff_dumps(report.server_state(), report.client_state()))
          report.add_differences(std::move(line));
        return std::move(report);
      },
      [this](Instant, v1::DesyncReport report) {
        --jobs_;
        file_report(context_, std::move(report));
      });
  case_.reset();
}

}  // namespace muster::server
