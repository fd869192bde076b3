#include "server/operations/admin_socket.hpp"

#include <array>
#include <cerrno>
#include <string>

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <fcntl.h>
#include <sys/stat.h>

#include "protocol/files.hpp"
#include "protocol/limits.hpp"
#include "server/operations/descriptor.hpp"

namespace muster::operations {
namespace {

namespace asio = boost::asio;
using Local = asio::local::stream_protocol;
using boost::system::error_code;

constexpr std::size_t max_request_bytes = 16 * protocol::kib;
constexpr std::size_t max_answer_bytes = 64 * protocol::mib;
constexpr std::size_t max_admin_connections = 32;
constexpr int max_request_depth = 4;
constexpr Duration admin_idle_time = std::chrono::seconds(60);

// A socket's path may have only 107 bytes. A longer one is reached through its directory's descriptor.
class SocketPath {
 public:
  explicit SocketPath(const std::filesystem::path& directory) : path_(directory / admin_socket_name) {
    if (path_.size() < sizeof sockaddr_un::sun_path) return;
    directory_ = Descriptor(::open(directory.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    path_ = fmt::format("/proc/self/fd/{}/{}", directory_.get(), admin_socket_name);
  }

  Local::endpoint endpoint() const { return {path_}; }

 private:
  std::string path_;
  Descriptor directory_;
};

std::string line_of(Json message) {
  message["version"] = admin_version;
  return message.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Result<Json> parse_request(const std::string& line) {
  const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth <= max_request_depth; };
  Json request = Json::parse(line, shallow, false);
  if (!request.is_object()) return fail("a request is one JSON object on one line");
  if (request["version"] != admin_version)
    return fail("this server takes admin requests of version {}; use its own muster program", admin_version);
  return request;
}

// NOLINTBEGIN(misc-no-recursion): each step is called by the io_context.
class AdminConnection : public std::enable_shared_from_this<AdminConnection> {
 public:
  AdminConnection(Local::socket socket, std::shared_ptr<AdminSocket::Handler> handler)
      : socket_(std::move(socket)), deadline_(socket_.get_executor()), handler_(std::move(handler)) {}

  void read_request() {
    close_when_idle();
    asio::async_read_until(
        socket_, asio::dynamic_buffer(unread_, max_request_bytes), '\n',
        [self = shared_from_this()](error_code error, std::size_t length) { self->on_line(error, length); });
  }

  void refuse(const std::string& why) {
    more_ = false;
    answer(fail("{}", why));
  }

 private:
  void close_when_idle() {
    deadline_.expires_after(admin_idle_time);
    deadline_.async_wait([weak = weak_from_this()](error_code cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->socket_.close();
    });
  }

  void on_line(error_code error, std::size_t length) {
    deadline_.cancel();
    if (error == asio::error::not_found)
      refuse(fmt::format("a request may have {} bytes", max_request_bytes));
    if (error) return;
    const auto request = parse_request(unread_.substr(0, length));
    unread_.erase(0, length);
    if (request) {
      (*handler_)(*request,
                  [self = shared_from_this()](const Result<Json>& result) { self->answer(result); });
    } else {
      answer(request);
    }
  }

  void answer(const Result<Json>& result) {
    writing_ = line_of(result ? Json{{"result", *result}} : Json{{"error", result.error().message}});
    close_when_idle();
    asio::async_write(socket_, asio::buffer(writing_),
                      [self = shared_from_this()](error_code error, std::size_t) {
                        if (!error && self->more_) self->read_request();
                      });
  }

  Local::socket socket_;
  asio::steady_timer deadline_;
  std::shared_ptr<AdminSocket::Handler> handler_;
  std::string unread_;
  std::string writing_;
  bool more_ = true;
};

class AdminListener final : public AdminSocket {
 public:
  AdminListener(Local::acceptor acceptor, std::filesystem::path path, Handler handler)
      : acceptor_(std::move(acceptor)),
        pause_(acceptor_.get_executor()),
        path_(std::move(path)),
        handler_(std::make_shared<Handler>(std::move(handler))) {
    accept_next();
  }

  ~AdminListener() override { ::unlink(path_.c_str()); }

 private:
  void accept_next() {
    acceptor_.async_accept([this](error_code error, Local::socket socket) {
      if (error) {
        // Out of file descriptors, most likely. To try again at once would spin.
        pause_.expires_after(std::chrono::milliseconds(100));
        pause_.async_wait([this](error_code) { accept_next(); });
        return;
      }
      // Each connection has a share of the handler.
      const bool crowded = static_cast<std::size_t>(handler_.use_count()) > max_admin_connections;
      const auto connection = std::make_shared<AdminConnection>(std::move(socket), handler_);
      if (crowded) {
        connection->refuse(fmt::format("{} admin connections are open already", max_admin_connections));
      } else {
        connection->read_request();
      }
      accept_next();
    });
  }

  Local::acceptor acceptor_;
  asio::steady_timer pause_;
  std::filesystem::path path_;
  std::shared_ptr<Handler> handler_;
};
// NOLINTEND(misc-no-recursion)

Error why_unreachable(const std::filesystem::path& data_dir, error_code error) {
  if (error == asio::error::access_denied)
    return {fmt::format("only the server's user or root may administer {}; try sudo", data_dir.string())};
  return {fmt::format("no server is running on {} ({}); name its directory with --data-dir or --config",
                      data_dir.string(), error.message())};
}

}  // namespace

Result<std::unique_ptr<AdminSocket>> AdminSocket::listen(asio::io_context& io,
                                                         const std::filesystem::path& data_dir,
                                                         Handler handler) {
  const std::filesystem::path path = data_dir / admin_socket_name;
  ::unlink(path.c_str());
  Local::acceptor acceptor(io);
  error_code error;
  if (acceptor.open(Local(), error) || acceptor.bind(SocketPath(data_dir).endpoint(), error))
    return fail("cannot make the socket {}: {}", path.string(), error.message());
  // Nobody can connect before listen(), so nobody gets in ahead of the mode.
  if (::chmod(path.c_str(), S_IRUSR | S_IWUSR) != 0)
    return fail("cannot make {} private: {}", path.string(), last_system_error());
  if (acceptor.listen(Local::acceptor::max_listen_connections, error))
    return fail("cannot listen on {}: {}", path.string(), error.message());
  return std::make_unique<AdminListener>(std::move(acceptor), path, std::move(handler));
}

Result<Json> ask_server(const std::filesystem::path& data_dir, Json request, Duration patience) {
  asio::io_context io(1);
  Local::socket socket(io);
  const SocketPath path(data_dir);
  const std::string question = line_of(std::move(request));
  std::string line;
  Result<> heard = fail("the server has not answered in {:g} s", in_seconds(patience));
  socket.async_connect(path.endpoint(), [&](error_code unreachable) {
    if (unreachable) {
      heard = tl::unexpected(why_unreachable(data_dir, unreachable));
      return;
    }
    // If this fails, the server's last words say why.
    asio::async_write(socket, asio::buffer(question), [](error_code, std::size_t) {});
    asio::async_read_until(socket, asio::dynamic_buffer(line, max_answer_bytes), '\n',
                           [&](error_code error, std::size_t) {
                             heard = error ? fail("the server went away without an answer") : Result<>{};
                           });
  });
  io.run_for(patience);
  if (!heard) return pass_on(heard);
  Json answer = Json::parse(line, nullptr, false);
  if (answer.is_object() && answer["error"].is_string())
    return fail("{}", answer["error"].get<std::string>());
  if (!answer.is_object() || !answer["result"].is_object()) return fail("the server's answer makes no sense");
  return std::move(answer["result"]);
}

}  // namespace muster::operations
