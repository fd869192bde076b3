#include "cli/serve/settings.hpp"

namespace muster::cli::hosting {
namespace {

constexpr std::size_t comment_width = 98;

constexpr std::string_view sample_opening =
    R"(# The settings of `muster serve`. Each is shown at its default: to change one, remove its '#'.
# The variable MUSTER_MAX_ROOMS overrides the key max_rooms, the flag --max-rooms overrides both,
# and so for the others. A relative path starts at this file's directory.
#
#   muster serve --config FILE --check    reports every fault
#   muster admin reload                   applies the file to the running server

format: 1
)";

constexpr std::string_view sample_rooms = R"(
# ---- Standing rooms

# Rooms that are always there, and open again after each match. Only `name` is needed. There are
# none by default, and this one is an example.
#rooms:
#  - name: Against the computer
#    map: duel
#    rules: standard
#    seats:
#      - human
#      - builtin:hard
#    password: ""
#    start: when_ready      # or when_full
#    pauses: 3              # for each player, in a match
#    pause_seconds: 120
#    refuse_orders_in_pause: false
#    enforce_fog: false
#    watcher_delay: 0
#    seed: 0                # 0 is a new one for each match
)";

std::string as_comment(std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t end = text.size() <= comment_width ? text.size() : text.rfind(' ', comment_width);
    lines += fmt::format("# {}\n", text.substr(0, end));
    text = trim(text.substr(end));
  }
  return lines;
}

}  // namespace

std::string sample_config() {
  std::string text(sample_opening);
  std::string_view section;
  for (const Setting& setting : settings()) {
    if (setting.section != section) text += fmt::format("\n# ---- {}\n", section = setting.section);
    const bool needs_restart = setting.applies == Applies::on_restart;
    text += "\n" + as_comment(fmt::format("{}.{}", setting.help, needs_restart ? " Needs a restart." : ""));
    text += setting.shape == Shape::list
                ? fmt::format("#{}: [{}]\n", setting.key, setting.usual)
                : fmt::format("#{}: {}\n", setting.key, setting.usual.empty() ? "\"\"" : setting.usual);
  }
  return text.append(sample_rooms);
}

}  // namespace muster::cli::hosting
