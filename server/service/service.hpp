#pragma once

#include <functional>
#include <memory>

#include "protocol/enet/host.hpp"
#include "protocol/identity.hpp"
#include "server/context.hpp"
#include "server/web/http_server.hpp"
#include "server/web/match_routes.hpp"

namespace muster::server {

class Server;

// A Server on a real port: one network thread, and a pool of workers for the matches.
class Service {
 public:
  static Result<std::unique_ptr<Service>> listen(const protocol::enet::ListenOptions& port,
                                                 ServerOptions options, const protocol::Identity& identity,
                                                 const protocol::Game& game, Log& log);
  virtual ~Service() = default;

  virtual protocol::enet::Address address() const = 0;
  // Serves the page, with this server's rooms, and returns its address. The guide must outlive the service.
  virtual Result<std::string> serve_page(web::HttpOptions http, web::RouteOptions routes,
                                         const web::GameGuide& guide) = 0;
  // Over UDP, from server browsers.
  virtual void answer_queries() = 0;
  // Before run(), or from a plan's on_ended.
  virtual Result<> open_room(const RoomPlan& plan) = 0;
  // Before run().
  virtual Result<> resume_room(const RoomPlan& plan, Unfinished match) = 0;
  // Calls it on the network thread, now and then again and again until the stop.
  virtual void repeat(Duration interval, std::function<void()> chore) = 0;
  // From now on SIGTERM and SIGINT mean stop().
  virtual void stop_on_signals() = 0;
  // Calls it on the network thread when a stop begins.
  virtual void on_stop(std::function<void()> then) = 0;

  // These are for the network thread.
  virtual boost::asio::io_context& io() = 0;
  virtual const Server& server() const = 0;
  // The same, and what is done to it in this turn of the loop is sent out afterwards.
  virtual Server& change_server() = 0;
  virtual web::HttpTraffic page_traffic() const = 0;
  // As HttpServer::reconfigure(), if there is a page.
  virtual Result<> reconfigure_page(const web::HttpOptions& http) = 0;
  // After the game's maps, rules or computer players have changed.
  virtual void refresh_content() = 0;

  // The caller becomes the network thread, until a stop has run its course.
  virtual void run() = 0;
  // From any thread.
  virtual void stop() = 0;

  // On the network thread, or after run().
  virtual const Statistics& statistics() const = 0;
  virtual protocol::enet::Traffic traffic() const = 0;
};

}  // namespace muster::server
