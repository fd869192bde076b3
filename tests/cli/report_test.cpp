#include "cli/report.hpp"

#include <gmock/gmock.h>

namespace muster::cli {
namespace {

TEST(Report, ClientsAreSummedAndTheWorstOfThemShown) {
  std::array<client::PeerReport, 3> clients{
      {{.desyncs = 1, .first_desync_tick = 70, .orders_sent = 2, .bytes_received_per_s = 900},
       {.desyncs = 2, .first_desync_tick = 50, .orders_sent = 3, .bytes_received_per_s = 100},
       {}}};
  clients[0].order_delay.add(Duration{250});
  Report report;
  report.add_clients(clients);
  EXPECT_EQ(
      report.as_json(),
      R"({"desyncs":3,"repairs":0,"reconnects":0,"first_desync_tick":50,"orders_sent":5,"orders_applied":0,)"
      R"("orders_refused":0,"order_delay_ms":{"p50":0.25,"p99":0.25},"bytes_received_per_s":900})"
      "\n");
}

TEST(Report, AnErrorThatIsNotUtf8StillMakesOneLineOfJson) {
  EXPECT_EQ(Report{.failure = Error{"a\n\xFF"}}.as_json(), "{\"error\":\"a\\n\xEF\xBF\xBD\"}\n");
}

TEST(Report, TheTableIsSafeForATerminal) {
  Report report;
  report.facts["room"] = "\x1B[2J";
  report.add_times("tick_ms", {});
  EXPECT_EQ(report.as_table(), "room                  ?[2J\ntick_ms               none\n");
}

}  // namespace
}  // namespace muster::cli
