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

namespace muster::server {
namespace {

namespace asio = boost::asio;
namespace enet = protocol::enet;

// Two at least, so that one match's heavy tick does not hold up the others even on one core.
unsigned worker_count() {
  return std::clamp(std::thread::hardware_concurrency(), 2U, 32U);
}

class AsioService final : public Service, private Workers, private web::Site {
 public:
  AsioService(std::unique_ptr<enet::Host> host, ServerOptions options, const protocol::Identity& identity,
              const protocol::Game& game, Log& log)
      : game_(game),
        host_(std::move(host)),
        server_({std::move(options), game, *this, log}, *host_, identity),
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

  Result<> open_room(const RoomPlan& plan) override {
    const auto room = server_.open_room(read_clock(), plan);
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

  void run() override { io_.run(); }

  void stop() override {
    asio::post(io_, [this] {
      server_.stop(read_clock());
      driver_.service_soon();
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

  void get(const web::Request& request, web::Respond respond) override {
    // A suspended match is in no room, and its replay would pass for a public one.
    if (server_.stopping()) {
      respond({503, "application/json", R"({"error":"the server is stopping"})"});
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
  Server server_;
  enet::AsioDriver driver_;
  std::optional<web::MatchRoutes> routes_;
  std::unique_ptr<web::HttpServer> http_;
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
