#include <span>
#include <utility>

#include <unistd.h>

#include "cli/connect.hpp"
#include "cli/join/options.hpp"
#include "cli/join/ui.hpp"
#include "cli/lobby/console.hpp"
#include "cli/lobby/match_draft.hpp"
#include "cli/match/local_brains.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/game.hpp"
#include "games/frontline/seats/brain_library.hpp"
#include "protocol/text.hpp"
#include "sim/scale.hpp"

namespace muster::cli {
namespace {

std::int32_t budget_in_c(std::optional<std::uint32_t> amount) {
  return amount == 0U ? MUSTER_NONE : static_cast<std::int32_t>(amount.value_or(0));
}

Result<client::ClientHandle> connect_as_asked(const JoinOptions& options, const protocol::Game& game) {
  MatchDraft match(options.match);
  match.settings.career = options.career.c_str();
  const muster_room_options room{sizeof(muster_room_options),
                                 options.lobby ? MUSTER_START_WHEN_READY : MUSTER_START_WHEN_FULL,
                                 budget_in_c(options.pauses), budget_in_c(options.pause_seconds),
                                 options.refuse_orders_in_pause ? 1 : 0};

  muster_config config = options.config();
  config.name = options.name.c_str();
  config.room = options.room.c_str();
  config.create = options.create ? match.finish() : nullptr;
  // Friends give the same command, and meet in the room of whoever was first.
  config.create_if_missing = options.career.empty() ? 0 : 1;
  config.room_options = &room;
  config.room_password = options.room_password.c_str();
  config.feed = options.check_rounds ? MUSTER_FEED_LOCKSTEP_WITH_ROUNDS : options.feed;
  config.view = options.view;
  config.view_team = options.view_team;
  config.reconnect_s = options.reconnect_s > 0 ? static_cast<std::int32_t>(options.reconnect_s) : MUSTER_NONE;
  if (options.watch) config.role = MUSTER_ROLE_WATCHER;
  if (options.ai) config.role = MUSTER_ROLE_PLAYER;
  if (options.sit) config.role = MUSTER_ROLE_GIVEN_SEAT;
  config.seat = options.sit.value_or(0);
  return connect(config, game);
}

std::string describe(const muster_joined& joined) {
  std::string text = joined.seat == MUSTER_NONE
                         ? fmt::format("Watching room '{}'.", joined.room)
                         : fmt::format("Joined room '{}' in seat {}.", joined.room, joined.seat);
  if (joined.open_seats > 0) {
    text +=
        fmt::format(" Waiting for {} more player{}.", joined.open_seats, joined.open_seats == 1 ? "" : "s");
  }
  if (*joined.note != '\0') text += fmt::format(" Note: {}.", joined.note);
  if (joined.delay_s > 0) text += fmt::format(" Watchers are {} s behind.", joined.delay_s);
  return text;
}

std::string describe(const muster_snapshot& snapshot) {
  switch (snapshot.cause) {
    case MUSTER_SNAPSHOT_BEHIND:
      return fmt::format("Too far behind; skipped ahead to tick {}.", snapshot.tick);
    case MUSTER_SNAPSHOT_REPAIR: return fmt::format("Repaired; in step from tick {}.", snapshot.tick);
    case MUSTER_SNAPSHOT_SERVER_RESTARTED:
      return fmt::format("The server was restarted; in step from tick {}.", snapshot.tick);
    default: return fmt::format("In step from tick {}.", snapshot.tick);
  }
}

std::string describe(std::span<const muster_presence_change> changes) {
  std::string text;
  for (const auto& [seat, presence] : changes) {
    std::string_view news = presence == MUSTER_PRESENCE_HERE ? "is back" : "is away";
    if (presence == MUSTER_PRESENCE_STAND_IN) news = "stays away; the computer plays for them";
    text += fmt::format("{}The player in seat {} {}.", text.empty() ? "" : " ", seat, news);
  }
  return text;
}

// Empty if the event is not worth a line.
std::string describe(const muster_event& event) {
  const auto& as = event.as;
  switch (event.type) {
    case MUSTER_EVENT_JOINED: return describe(as.joined);
    case MUSTER_EVENT_SNAPSHOT: return describe(as.snapshot);
    case MUSTER_EVENT_FRAME: return describe({as.frame.presence_changes, as.frame.presence_change_count});
    case MUSTER_EVENT_UPDATE: return describe({as.update.presence_changes, as.update.presence_change_count});
    case MUSTER_EVENT_DESYNC: return fmt::format("Desync at tick {}; asking for a snapshot.", as.desync.tick);
    case MUSTER_EVENT_NEXT_MATCH: return "On to the rematch.";
    case MUSTER_EVENT_LINK:
      return as.link.up != 0 ? "Connected again." : fmt::format("Reconnecting: {}.", as.link.text);
    default: return "";
  }
}

// Those who are a second or more behind.
std::string stragglers(const muster_lag& lag) {
  std::string text;
  for (std::uint32_t seat = 0; seat < lag.seat_count; ++seat) {
    if (const Tick behind = lag.seats[seat].ticks_behind; behind >= sim::ticks_per_second)
      text += fmt::format("; seat {} is {} s behind", seat, behind / sim::ticks_per_second);
  }
  return text;
}

std::string armies(const v1::Standing& standing) {
  std::string text = "units by seat:";
  for (const v1::SeatTally& seat : standing.seats()) text += fmt::format(" {}", seat.units_alive());
  return text;
}

Report summary(const client::Peer& peer) {
  const client::PeerReport& followed = peer.report();
  Report report{.failure = followed.failure};
  if (!followed.first_tick) return report;

  report.facts["ticks"] = followed.tick;
  report.add_checksum("checksum", followed.checksum);
  report.add_checksum("view_checksum", followed.view_checksum);
  report.facts["feed"] = followed.feed == MUSTER_FEED_RECORDS ? "records" : "lockstep";
  report.facts["first_tick"] = *followed.first_tick;
  std::optional<v1::Ending> ending;
  if (followed.ended) ending.emplace().set_reason(static_cast<v1::Ending::Reason>(followed.ended->reason));
  report.add_ending(ending);
  v1::Standing standing = peer.standing();
  note_stop(standing, followed);
  report.add_match(followed.settings, standing);
  report.facts["seat"] = followed.seat ? Json(raw(*followed.seat)) : Json();
  report.add_clients({&followed, 1});
  if (!report.failure && !followed.in_step) report.failure = Error{"left while out of step with the server"};
  if (!report.failure && followed.round_mismatches > 0)
    report.failure = Error{"the rounds differ from the server's records " + followed.first_round_mismatch};
  return report;
}

Report summary_of_all(const client::Peer& peer, std::optional<Report> last_played, std::uint64_t matches) {
  Report report = summary(peer);
  // Whoever leaves the room of a rematch before it starts is told of the match before.
  if (!peer.report().first_tick && last_played) report.facts = std::move(last_played->facts);
  if (!report.failure && last_played) report.failure = last_played->failure;
  if (!report.facts.empty()) report.facts["matches"] = matches;
  return report;
}

void take_a_turn(client::Peer& peer, JoinUi* ui) {
  if (ui == nullptr) {
    peer.pump(std::chrono::milliseconds(100));
    return;
  }
  ui->serve(peer);
  // A peer that is catching up still gives the page its turns.
  for (int events = 0; events < 64 && peer.pump({});) ++events;
}

}  // namespace

Result<Report> run(const JoinOptions& options) {
  catch_interrupts();
  ProgressLine progress;
  const auto show = [&](std::string_view line) {
    progress.clear();
    tell(line);
  };
  LobbyConsole console(STDIN_FILENO,
                       {.stays = options.lobby,
                        .has_page = options.ui,
                        .automatic = options.ai.has_value(),
                        .server = options.server},
                       show);
  LocalBrains brains(options.data_dir);
  const auto ai = brains.admit_if_given(options.ai);
  if (!ai) return pass_on(ai);
  const frontline::Frontline game({}, brains.library());
  auto client = connect_as_asked(options, game);
  if (!client) return pass_on(client);
  const auto ui = options.ui ? JoinUi::open(options.page, game) : nullptr;
  if (!ui) return pass_on(ui);

  std::optional<client::Peer> peer;
  std::string lag;
  std::optional<Report> last_played;
  std::uint64_t matches = 0;
  client::PeerOptions hooks{.computer = *ai, .follow_ticks = options.ticks, .stays_after_end = true};
  hooks.on_event = [&](const muster_event& event) {
    if (event.type == MUSTER_EVENT_LAG) lag = stragglers(event.as.lag);
    if (event.type == MUSTER_EVENT_LAUNCH) ++matches;
    if (event.type == MUSTER_EVENT_NEXT_MATCH) last_played = summary(*peer);
    if (const std::string line = describe(event); !line.empty()) show(line);
  };
  hooks.on_log = [&](const protocol::LogLine& line) {
    // What it says comes back as chat.
    if (line.kind != protocol::LogLine::Kind::say)
      show(fmt::format("[ai, tick {}] {}", line.tick, line.text));
  };
  hooks.after_event = [&](const muster_event& event) { console.note(event, *peer); };
  if (*ui) (*ui)->listen_in(hooks);
  peer.emplace(std::move(*client), game, std::move(hooks));
  while (!peer->finished()) {
    if (interrupted()) peer->leave();
    console.serve(*peer);
    take_a_turn(*peer, ui->get());
    if (peer->report().first_tick && !console.somebody_types() && progress.due())
      progress.show(peer->report().tick, armies(peer->standing()) + lag);
  }
  if (*ui) (*ui)->finish();
  return summary_of_all(*peer, std::move(last_played), matches);
}

}  // namespace muster::cli
