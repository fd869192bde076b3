#include "server/service/service.hpp"

#include <algorithm>
#include <csignal>
#include <thread>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

#include "protocol/enet/asio_driver.hpp"
#include "server/page_gateway.hpp"
#include "server/server.hpp"
#include "server/service/probes.hpp"
#include "server/thinker_pool.hpp"
#include "server/web/responses.hpp"

namespace muster::server {
namespace {

namespace asio = boost::asio;
namespace enet = protocol::enet;

// Two at least, so that one match's heavy tick does not hold up the others even on one core.
unsigned worker_count() {
  return std::clamp(std::thread::hardware_concurrency(), 2U, 32U);
}

ServerOptions with_thinkers(ServerOptions options, protocol::Thinkers& thinkers) {
  options.thinkers = &thinkers;
  return options;
}

class AsioService final : public Service, private Workers, private web::Site {
 public:
  AsioService(std::unique_ptr<enet::Host> host, ServerOptions options, const protocol::Identity& identity,
              const protocol::Game& game, Log& log)
      : game_(game),
        host_(std::move(host)),
        server_({with_thinkers(std::move(options), thinkers_), game, *this, log}, *host_, identity),
        driver_(io_, *host_, server_, [this] { end_when_stopped(); }) {}

  enet::Address address() const override { return host_->address(); }
  const Statistics& statistics() const override { return server_.statistics(); }
  enet::Traffic traffic() const override { return host_->traffic(); }

  Result<std::string> serve_page(web::HttpOptions http, web::RouteOptions routes,
                                 const web::GameGuide& guide) override {
    routes.rooms = [this] { return server_.list_rooms(read_clock()); };
    routes_.emplace(std::move(routes), game_, guide, io_);
    auto listening = web::HttpServer::listen(io_, std::move(http), *this);
    if (!listening) return pass_on(listening);
    http_ = std::move(*listening);
    return http_->url();
  }

  void answer_queries() override {
    host_->answer_queries([this](Instant now) {
      v1::Directory directory;
      *directory.mutable_server() = server_.info(now);
      for (v1::RoomSummary& room : server_.summaries(now)) *directory.add_rooms() = std::move(room);
      return directory;
    });
  }

  Result<> open_room(const RoomPlan& plan) override {
    const auto room = change_server().open_room(read_clock(), plan);
    if (!room) return fail("{}", room.error().text);
    return {};
  }

  Result<> resume_room(const RoomPlan& plan, Unfinished match) override {
    return server_.resume_room(read_clock(), plan, std::move(match));
  }

  void repeat(Duration interval, std::function<void()> chore) override {
    chore();
    const auto timer = std::make_shared<asio::steady_timer>(io_, interval);
    timer->async_wait([this, timer, interval, chore = std::move(chore)](boost::system::error_code error) {
      if (!error) repeat(interval, chore);
    });
  }

  void stop_on_signals() override {
    signals_.add(SIGTERM);
    signals_.add(SIGINT);
    signals_.async_wait([this](boost::system::error_code error, int /*signal*/) {
      if (!error) stop();
    });
  }

  void on_stop(std::function<void()> then) override { on_stop_ = std::move(then); }

  asio::io_context& io() override { return io_; }
  const Server& server() const override { return server_; }

  Server& change_server() override {
    driver_.service_soon();
    return server_;
  }

  web::HttpTraffic page_traffic() const override { return http_ ? http_->traffic() : web::HttpTraffic{}; }

  Result<> reconfigure_page(const web::HttpOptions& http) override {
    return http_ ? http_->reconfigure(http) : Result<>{};
  }

  void refresh_content() override {
    change_server().refresh_catalog();
    if (routes_) routes_->forget_content();
  }

  void run() override { io_.run(); }

  void stop() override {
    asio::post(io_, [this] {
      if (on_stop_) std::exchange(on_stop_, nullptr)();
      change_server().stop(read_clock());
    });
  }

 private:
  void run(std::function<void()> job, std::function<void(Instant)> done) override {
    asio::post(pool_, [this, job = std::move(job), done = std::move(done)]() mutable {
      job();
      asio::post(io_, [this, done = std::move(done)] {
        done(read_clock());
        driver_.service_soon();
      });
    });
  }

  bool has_route(const std::string& path) const override { return Site::has_route(path) || is_probe(path); }

  void get(const web::Request& request, web::Respond respond) override {
    if (is_probe(request.path)) {
      respond(answer_probe(request.path, server_));
    } else if (server_.stopping()) {
      // A suspended match is in no room, and its replay would pass for a public one.
      respond(web::failure(web::Status::unavailable, "the server is stopping"));
    } else {
      routes_->get(request, std::move(respond));
    }
  }

  std::unique_ptr<web::SocketHandler> connect(Instant now, std::shared_ptr<web::Socket> socket) override {
    return std::make_unique<PageGateway>(now, server_, std::move(socket), [this] { driver_.service_soon(); });
  }

  void end_when_stopped() {
    if (!server_.stopped()) return;
    // Goodbyes get a moment to arrive, but strangers who keep connecting cannot hold the process.
    exit_by_ = std::min(exit_by_, read_clock() + std::chrono::seconds(1));
    if (host_->idle() || read_clock() >= exit_by_) io_.stop();
  }

  const protocol::Game& game_;
  asio::io_context io_{1};
  asio::signal_set signals_{io_};
  std::unique_ptr<enet::Host> host_;
  ThinkerPool thinkers_;
  Server server_;
  enet::AsioDriver driver_;
  std::optional<web::MatchRoutes> routes_;
  std::unique_ptr<web::HttpServer> http_;
  std::function<void()> on_stop_;
  Instant exit_by_ = never;
  asio::thread_pool pool_{worker_count()};  // Last, so that it is joined while all the rest lives.
};

}  // namespace

Result<std::unique_ptr<Service>> Service::listen(const enet::ListenOptions& port, ServerOptions options,
                                                 const protocol::Identity& identity,
                                                 const protocol::Game& game, Log& log) {
  auto host = enet::Host::listen(port);
  if (!host) return pass_on(host);
  return std::make_unique<AsioService>(std::move(*host), std::move(options), identity, game, log);
}

}  // namespace muster::server
