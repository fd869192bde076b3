#include <vector>

#include "cli/connect.hpp"
#include "cli/terminal.hpp"
#include "cli/verbs.hpp"
#include "games/frontline/game.hpp"

namespace muster::cli {
namespace {

std::int32_t or_none(std::optional<std::uint32_t> number) {
  return number ? static_cast<std::int32_t>(*number) : MUSTER_NONE;
}

Result<client::ClientHandle> connect_as_asked(const JoinOptions& options, const protocol::Game& game) {
  std::vector<muster_seat> seats;
  seats.reserve(options.match.seats.size());
  for (const SeatFlag& seat : options.match.seats) {
    seats.push_back({sizeof(muster_seat), seat.player.c_str(), or_none(seat.team), or_none(seat.start)});
  }
  const MatchFlags& flags = options.match;
  const muster_match match{sizeof(muster_match), flags.map.c_str(), flags.rules.c_str(),
                           flags.seed,           seats.data(),      seats.size()};

  muster_config config{};
  config.server = options.server.c_str();
  config.data_dir = options.data_dir.c_str();
  config.server_key = options.server_key ? options.server_key->c_str() : nullptr;
  config.name = options.name.c_str();
  config.room = options.room.c_str();
  config.create = options.create ? &match : nullptr;
  if (options.watch) config.role = MUSTER_ROLE_WATCHER;
  if (options.ai) config.role = MUSTER_ROLE_PLAYER;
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
  return text;
}

// Empty if the event is not worth a line.
std::string describe(const muster_event& event) {
  switch (event.type) {
    case MUSTER_EVENT_JOINED: return describe(event.as.joined);
    case MUSTER_EVENT_SNAPSHOT: return fmt::format("In step from tick {}.", event.as.snapshot.tick);
    case MUSTER_EVENT_DESYNC:
      return fmt::format("Desync at tick {}; asking for a snapshot.", event.as.desync.tick);
    default: return "";
  }
}

std::string armies(const protocol::Simulation& simulation) {
  std::string text = "units by seat:";
  const v1::Standing standing = simulation.standing();
  for (const v1::SeatTally& seat : standing.seats()) text += fmt::format(" {}", seat.units_alive());
  return text;
}

Report summary(const client::Peer& peer) {
  const client::PeerReport& followed = peer.report();
  Report report{.failure = followed.failure};
  if (!followed.first_tick) return report;

  report.add_position(followed.tick, followed.checksum);
  report.facts["first_tick"] = *followed.first_tick;
  std::optional<v1::Ending> ending;
  if (followed.ended) ending.emplace().set_reason(static_cast<v1::Ending::Reason>(followed.ended->reason));
  report.add_ending(ending);
  report.add_match(followed.settings, peer.simulation()->standing());
  report.facts["seat"] = followed.seat ? Json(raw(*followed.seat)) : Json();
  report.add_clients({&followed, 1});
  if (!report.failure && !followed.in_step) report.failure = Error{"left while out of step with the server"};
  return report;
}

}  // namespace

Result<Report> run(const JoinOptions& options) {
  catch_interrupts();
  const frontline::Frontline game;
  auto client = connect_as_asked(options, game);
  if (!client) return pass_on(client);

  ProgressLine progress;
  const auto narrate = [&progress](const muster_event& event) {
    if (const std::string line = describe(event); !line.empty()) {
      progress.clear();
      tell(line);
    }
  };
  client::Peer peer(std::move(*client), game,
                    {.computer = options.ai, .follow_ticks = options.ticks, .on_event = narrate});
  while (!peer.finished()) {
    if (interrupted()) peer.leave();
    peer.pump(std::chrono::milliseconds(100));
    if (peer.report().first_tick && progress.due())
      progress.show(peer.report().tick, armies(*peer.simulation()));
  }
  return summary(peer);
}

}  // namespace muster::cli
