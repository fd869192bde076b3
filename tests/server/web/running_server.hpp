#pragma once

#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "server/web/http_server.hpp"
#include "tests/server/web/client.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::test {

// Answers with the request's path and query, and echoes messages. "bye" has it say so and close the socket.
class EchoSite final : public web::Site {
 public:
  void get(const web::Request& request, web::Respond respond) override;
  std::unique_ptr<web::SocketHandler> connect(Instant now, std::shared_ptr<web::Socket> socket) override;

  std::function<void(web::Respond)> answer;
  bool refuses_sockets = false;
  std::vector<std::shared_ptr<web::Socket>> sockets;
  std::vector<Instant> heard_at;
  int handlers = 0;
  int lost = 0;
};

// An HttpServer with a small page, on a thread of its own. Set the options and the site before start().
class RunningServer : public testing::Test {
 public:
  RunningServer();
  ~RunningServer() override;

  Result<> try_start();
  void start();
  // Returns once the server has left its io_context without work.
  void stop();
  // Runs it on the server's thread, and waits.
  void on_server(const std::function<void()>& work);
  // Polls on the server's thread. Only a hang reaches its limit, and then it throws.
  void wait_on_server(const std::function<bool()>& done);

  std::uint16_t port() const { return server->port(); }
  // On a new connection.
  HttpAnswer get(std::string_view target, std::string_view fields = {}) const;

  ScratchDirectory files;
  web::HttpOptions options;
  std::shared_ptr<boost::asio::io_context> io;
  EchoSite site;
  std::unique_ptr<web::HttpServer> server;

 private:
  std::thread thread_;
};

}  // namespace muster::test
