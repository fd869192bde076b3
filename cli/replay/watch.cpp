#include <csignal>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>

#include "cli/page/frontline_guide.hpp"
#include "cli/page/own_page.hpp"
#include "cli/replay/options.hpp"
#include "cli/terminal.hpp"
#include "games/frontline/game.hpp"
#include "replay/track_player.hpp"
#include "server/web/http_server.hpp"
#include "server/web/match_routes.hpp"

namespace muster::cli {
namespace {

class ReplaySite final : public web::Site {
 public:
  ReplaySite(const std::string& file, const protocol::Game& game, boost::asio::io_context& io)
      : routes_({.mode = web::SiteMode::replay, .replays = file}, game, guide_, io) {}

  void get(const web::Request& request, web::Respond respond) override {
    routes_.get(request, std::move(respond));
  }

 private:
  FrontlineGuide guide_;
  web::MatchRoutes routes_;
};

// A terminal is a better place than a browser to learn that it is not.
Result<> check_watchable(const std::string& file, const protocol::Game& game) {
  auto reader = replay::Reader::open(file);
  if (!reader) return pass_on(reader);
  if (const auto track = replay::TrackPlayer::open(*reader, game); !track) return pass_on(track);
  return {};
}

}  // namespace

Result<Report> run(const ReplayWatchOptions& options) {
  const frontline::Frontline game;
  if (const auto watchable = check_watchable(options.file, game); !watchable) return pass_on(watchable);

  boost::asio::io_context io;
  // Before the address is printed, since a stop may follow that at once.
  boost::asio::signal_set signals(io, SIGINT, SIGTERM);
  ReplaySite site(options.file, game, io);
  const auto server = offer_own_page(io, options.page, site, "Watch the replay at");
  if (!server) return pass_on(server);
  signals.async_wait([&](boost::system::error_code, int) { (*server)->stop(); });

  tell("Press Ctrl-C to stop.");
  io.run();
  return Report{.details = {{"port", (*server)->port()}}};
}

}  // namespace muster::cli
