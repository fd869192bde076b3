#include "tests/server/web/running_server.hpp"

#include <future>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "tests/support/results.hpp"

namespace muster::test {
namespace {

class EchoHandler final : public web::SocketHandler {
 public:
  EchoHandler(EchoSite& site, std::shared_ptr<web::Socket> socket) : site_(site), socket_(std::move(socket)) {
    ++site_.handlers;
  }
  ~EchoHandler() override { --site_.handlers; }

  void on_message(Instant now, BytesView message) override {
    socket_->send(Bytes(message));
    if (message == "bye") socket_->close();
    site_.heard_at.push_back(now);
  }
  void on_lost(Instant /*now*/) override { ++site_.lost; }

 private:
  EchoSite& site_;
  std::shared_ptr<web::Socket> socket_;
};

}  // namespace

void EchoSite::get(const web::Request& request, web::Respond respond) {
  if (answer) {
    answer(std::move(respond));
    return;
  }
  Bytes body = request.path;
  for (const auto& [name, value] : request.query) body += fmt::format(" [{}={}]", name, value);
  respond({.content_type = "text/plain", .body = body});
}

std::unique_ptr<web::SocketHandler> EchoSite::connect(Instant /*now*/, std::shared_ptr<web::Socket> socket) {
  if (refuses_sockets) return nullptr;
  sockets.push_back(socket);
  return std::make_unique<EchoHandler>(*this, std::move(socket));
}

RunningServer::RunningServer() : io(std::make_shared<boost::asio::io_context>()) {
  std::filesystem::create_directory(files.path("page"));
  files.write("page/index.html", "<p>page</p>");
  files.write("page/page.js", "let script;");
  options.page_dir = files.path("page");
  options.limits.closing_time = std::chrono::seconds(30);
}

RunningServer::~RunningServer() {
  stop();
}

Result<> RunningServer::try_start() {
  auto listening = web::HttpServer::listen(*io, options, site);
  if (!listening) return pass_on(listening);
  server = std::move(*listening);
  io->restart();
  thread_ = std::thread([this] { io->run(); });
  return {};
}

void RunningServer::start() {
  must(try_start());
}

void RunningServer::stop() {
  if (!thread_.joinable()) return;
  boost::asio::post(*io, [this] { server->stop(); });
  thread_.join();
}

// NOLINTNEXTLINE(readability-make-member-function-const): the work changes the server.
void RunningServer::on_server(const std::function<void()>& work) {
  const auto task = std::make_shared<std::packaged_task<void()>>(work);
  auto finished = task->get_future();
  boost::asio::post(*io, [task] { (*task)(); });
  finished.get();
}

void RunningServer::wait_on_server(const std::function<bool()>& done) {
  const Instant limit = read_clock() + std::chrono::seconds(60);
  for (bool reached = false; read_clock() < limit;
       std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    on_server([&] { reached = done(); });
    if (reached) return;
  }
  throw std::runtime_error("the server never got there");
}

HttpAnswer RunningServer::get(std::string_view target, std::string_view fields) const {
  return WebClient(port()).get(target, fields);
}

}  // namespace muster::test
