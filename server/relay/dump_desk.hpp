#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "lobby/room.hpp"
#include "server/context.hpp"
#include "server/desync_desk.hpp"
#include "server/relay/follower.hpp"
#include "server/relay/jury.hpp"

namespace muster::server {

// Turns a relayed match's desyncs into reports, one at a time: two players dump their states at one tick, and
// a worker compares the texts.
class DumpDesk {
 public:
  static constexpr Duration patience = std::chrono::seconds(20);

  DumpDesk(Context& context, const lobby::Room& room) : context_(context), room_(room) {}

  // False if it takes no case now. The tick is still to come.
  bool open_case(Instant now, const Jury::Finding& finding, RelayFollower& suspect, RelayFollower& other,
                 Tick tick);
  void receive(LinkId link, Upload upload);
  void advance(Instant now);
  bool busy() const { return jobs_ > 0; }

 private:
  struct Case {
    v1::DesyncReport report;
    // The other's, then the suspect's.
    std::array<LinkId, 2> links{};
    Instant deadline{};
  };

  void close_case();

  Context& context_;
  const lobby::Room& room_;
  ReportAllowance allowance_;
  std::optional<Case> case_;
  std::size_t jobs_ = 0;
};

}  // namespace muster::server
