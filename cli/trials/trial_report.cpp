#include "cli/trials/trial_report.hpp"

#include <ctime>
#include <string>
#include <utility>

#include "cli/csv.hpp"
#include "cli/output_file.hpp"
#include "cli/terminal.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"

namespace muster::cli {
namespace {

constexpr FileKind trials_csv{"a CSV file of matches", "match,map,rules,seed,"};
constexpr std::size_t failures_told = 10;

Json row_for(std::size_t index, const Trial& trial, const TrialOutcome& outcome, const NoteOutcome& note) {
  Json row = {{"match", index + 1}, {"map", trial.map}, {"rules", trial.rules}, {"seed", trial.seed}};
  note(index, outcome, row);
  row["ticks"] = outcome.ticks;
  row["checksum"] = to_hex(outcome.checksum);
  row["ending"] = outcome.fault ? "failure" : protocol::name_of(outcome.ending);
  row["failure"] = value_or_null(outcome.fault);
  row["replay"] = text_or_null(outcome.replay);
  row["command"] = text_or_null(outcome.command);
  return row;
}

std::string csv_table(const Json& rows) {
  std::string text;
  if (rows.empty()) return text;
  for (const auto& column : rows.front().items()) text.append(column.key()).push_back(',');
  text.back() = '\n';
  for (const Json& row : rows) {
    for (const Json& cell : row) text.append(csv_cell(cell)).push_back(',');
    text.back() = '\n';
  }
  return text;
}

Error failures_in_words(const Json& failures, std::size_t matches) {
  std::string text = fmt::format("{} of {} matches failed", failures.size(), matches);
  for (std::size_t index = 0; index < std::min(failures.size(), failures_told); ++index) {
    const auto field = [&](const char* key) {
      return printable(failures[index][key].get<std::string>(), 10'000);
    };
    text += fmt::format("\nmatch {}: {}\n  replay: {}\n  repeat: {}", failures[index]["match"].dump(),
                        field("failure"), field("replay"), field("command"));
  }
  if (failures.size() > failures_told) text += "\n--json and --csv list the rest";
  return {text};
}

}  // namespace

Result<Report> report_on(const Arena& arena, const TrialFlags& flags, std::span<const Trial> trials,
                         const NoteOutcome& note) {
  // Before the matches, so that a slip in the path costs none of them.
  if (const auto writable = flags.csv ? write_output(*flags.csv, trials_csv, "") : Result<>{}; !writable)
    return pass_on(writable);
  const Instant begun = read_clock();
  const auto outcomes = arena.play(trials);
  if (!outcomes) return pass_on(outcomes);

  Json rows = Json::array();
  Json failures = Json::array();
  std::uint64_t ticks = 0;
  for (std::size_t index = 0; index < trials.size(); ++index) {
    const std::optional<TrialOutcome>& outcome = (*outcomes)[index];
    if (!outcome) continue;
    rows.push_back(row_for(index, trials[index], *outcome, note));
    if (outcome->fault) failures.push_back(rows.back());
    ticks += outcome->ticks;
  }

  Report report;
  report.facts = {{"seeds", flags.seeds},
                  {"matches", rows.size()},
                  {"failed", failures.size()},
                  {"ticks_played", ticks},
                  {"wall_s", rounded(in_seconds(read_clock() - begun), 2)},
                  {"cpu_s", rounded(static_cast<double>(std::clock()) / CLOCKS_PER_SEC, 2)}};
  if (rows.size() < trials.size()) report.failure = Error{"interrupted"};
  if (!failures.empty()) report.failure = failures_in_words(failures, rows.size());
  if (const auto written = flags.csv ? write_output(*flags.csv, trials_csv, csv_table(rows)) : Result<>{};
      !written)
    report.failure = written.error();
  report.details = {{"failures", std::move(failures)}, {"results", std::move(rows)}};
  return report;
}

}  // namespace muster::cli
