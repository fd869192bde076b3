#include <filesystem>
#include <map>
#include <thread>

#include <boost/algorithm/hex.hpp>
#include <sys/file.h>

#include "cli/admin/answer_text.hpp"
#include "cli/admin/options.hpp"
#include "cli/output_file.hpp"
#include "cli/serve/chosen_settings.hpp"
#include "cli/terminal.hpp"
#include "lobby/career_file.hpp"
#include "protocol/files.hpp"
#include "server/operations/admin_socket.hpp"

namespace muster::cli {
namespace admin {
namespace {

constexpr const char* packaged_data_dir = "/var/lib/muster";
constexpr Duration quick_patience = std::chrono::seconds(30);
constexpr Duration slow_patience = std::chrono::minutes(30);
constexpr Duration drain_poll_interval = std::chrono::milliseconds(250);

Result<std::filesystem::path> find_data_dir(const hosting::Sources& sources) {
  hosting::Faults faults;
  const auto chosen = hosting::ChosenSettings::from(sources, operations::read_environment(), faults);
  std::filesystem::path directory = chosen.config.data_dir;
  std::error_code unknown;
  const bool named = directory != sources.usual_data_dir || sources.flags.contains("data_dir");
  if (named || std::filesystem::exists(directory / operations::admin_socket_name, unknown)) return directory;
  // Other faults are for the server to report, but one of these may hide the directory.
  if (const auto verdict = faults.verdict(); !verdict && !chosen.file.empty()) return pass_on(verdict);
  return std::filesystem::exists(packaged_data_dir, unknown) ? packaged_data_dir : directory;
}

// The lock is the last thing that a server lets go of, so the next one can start at once.
void await_exit(const std::filesystem::path& data_dir) {
  if (const auto lock = open_file(data_dir / hosting::lock_name, "re"))
    ::flock(::fileno(lock->get()), LOCK_SH);
}

Result<Json> await_drain(const std::filesystem::path& data_dir, bool exits) {
  for (std::size_t rooms_told = 0;; std::this_thread::sleep_for(drain_poll_interval)) {
    const auto status = operations::ask_server(data_dir, {{"verb", "status"}}, quick_patience);
    if (!status && !exits)
      return fail("the server stopped before it had drained: {}", status.error().message);
    if (!status) {
      await_exit(data_dir);
      return Json{{"state", "stopped"}};
    }
    const std::string state = status->value("state", "");
    exits = status->value("exits_when_drained", false);
    if (state == "serving") return fail("the drain was cancelled");
    if (state == "drained" && !exits) return Json{{"state", state}, {"rooms", 0}};
    if (const auto rooms = status->value("rooms", std::size_t{});
        std::exchange(rooms_told, rooms) != rooms && rooms > 0)
      tell(fmt::format("Waiting for {} room{}", rooms, rooms == 1 ? "" : "s"));
  }
}

// This process writes it, since the server may have no right to.
Result<Json> save_career(const Json& answer, const std::string& path) {
  const Bytes file = boost::algorithm::unhex(answer.value("hex", ""));
  return write_output(path, {"a career", lobby::career_magic}, file).map([&] {
    return Json{{"career", answer.at("career")}, {"file", path}, {"bytes", file.size()}};
  });
}

}  // namespace
}  // namespace admin

Result<std::chrono::seconds> parse_ban_length(std::string_view text) {
  static const std::map<std::string, std::int64_t> units{
      {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86'400}, {"w", 604'800}};
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto number = parse_number<std::uint32_t>(text.substr(0, digits));
  // Not in upper case, where M might be months.
  const auto unit = units.find(std::string(trim(text.substr(digits))));
  if (!number || *number == 0 || unit == units.end())
    return fail("expected a time such as 90s, 30m, 12h, 7d or 2w, found '{}'", printable(text, 40));
  return std::chrono::seconds(*number * unit->second);
}

Result<Report> run(const AdminOptions& options) {
  const auto data_dir = admin::find_data_dir(options.sources);
  if (!data_dir) return pass_on(data_dir);
  const std::string verb = options.request.at("verb");
  const bool slow = verb == "backup" || verb == "reload";
  auto answer =
      operations::ask_server(*data_dir, options.request, slow ? admin::slow_patience : admin::quick_patience);
  if (answer && options.wait) answer = admin::await_drain(*data_dir, options.request.value("exit", false));
  if (answer && verb == "export-career") answer = admin::save_career(*answer, options.file);
  if (!answer) return pass_on(answer);
  if (options.json) return Report{.facts = std::move(*answer)};
  if (!print(admin::answer_text(*answer))) return fail("cannot write to standard output");
  return Report{};
}

}  // namespace muster::cli
