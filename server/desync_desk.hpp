#pragma once

#include <map>
#include <optional>
#include <string>

#include "lobby/room.hpp"
#include "server/context.hpp"
#include "server/history.hpp"
#include "server/session.hpp"

namespace muster::server {

// A broken client must not fill the disk with reports of one match.
class ReportAllowance {
 public:
  static constexpr std::size_t max_reports_per_key = 4;
  static constexpr std::size_t max_reports = 32;

  bool take(const protocol::Fingerprint& key);

 private:
  std::map<std::string, std::size_t> reports_by_key_;
  std::size_t reports_ = 0;
};

// Into the log and the archive.
void file_report(const Context& context, v1::DesyncReport report);

// Turns a room's desyncs into reports: it asks the client for the state in which it halted, builds the
// server's own state of that tick again, and compares them. The repair does not wait for any of this.
class DesyncDesk {
 public:
  DesyncDesk(Context& context, const lobby::Room& room, const History& history)
      : context_(context), room_(room), history_(history) {}

  void open_case(Session& session, std::optional<Seat> seat, const v1::Desync& desync);
  void receive_state(const Session& session, Bytes packed);
  void forget(const Session& session) { cases_.erase(session.link()); }
  bool busy() const { return jobs_ > 0; }

 private:
  struct Case {
    v1::DesyncReport report;
    Excerpt excerpt;
  };

  Result<v1::DesyncReport> compare(Case open, BytesView packed) const;

  Context& context_;
  const lobby::Room& room_;
  const History& history_;
  std::map<LinkId, Case> cases_;
  ReportAllowance allowance_;
  std::size_t jobs_ = 0;
};

}  // namespace muster::server
