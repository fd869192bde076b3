#include "server/operations/agones_link.hpp"

#include <memory>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "protocol/text.hpp"

namespace muster::operations {
namespace {

constexpr Duration sdk_patience = std::chrono::seconds(3);

// One request, on a connection of its own.
class SdkExchange : public std::enable_shared_from_this<SdkExchange> {
 public:
  using Done = std::function<void(const Result<std::string>&)>;
  using Failure = boost::system::error_code;

  SdkExchange(boost::asio::io_context& io, Done done) : socket_(io), deadline_(io), done_(std::move(done)) {}

  void start(std::uint16_t port, const SdkCall& call) {
    request_ = fmt::format(
        "{} {} HTTP/1.1\r\nHost: localhost:{}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n"
        "Connection: close\r\n\r\n{}",
        call.method, call.path, port, call.body.size(), call.body);
    deadline_.expires_after(sdk_patience);
    deadline_.async_wait([weak = weak_from_this()](Failure cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->socket_.close();
    });
    socket_.async_connect({boost::asio::ip::address_v4::loopback(), port},
                          [self = shared_from_this()](Failure error) { self->on_connected(error); });
  }

 private:
  void on_connected(Failure error) {
    if (error) {
      finish(error);
      return;
    }
    // If writing fails, so does reading.
    boost::asio::async_write(socket_, boost::asio::buffer(request_),
                             [self = shared_from_this()](Failure, std::size_t) {});
    boost::beast::http::async_read(
        socket_, unread_, response_,
        [self = shared_from_this()](Failure lost, std::size_t) { self->finish(lost); });
  }

  void finish(Failure error) {
    if (error == boost::asio::error::operation_aborted) {
      done_(fail("no answer in {:g} s", in_seconds(sdk_patience)));
    } else if (error) {
      done_(fail("{}", error.message()));
    } else if (response_.result_int() != 200) {
      done_(fail("status {}: {}", response_.result_int(), printable(response_.body(), 200)));
    } else {
      done_(response_.body());
    }
  }

  boost::asio::ip::tcp::socket socket_;
  boost::asio::steady_timer deadline_;
  Done done_;
  std::string request_;
  boost::beast::flat_buffer unread_;
  boost::beast::http::response<boost::beast::http::string_body> response_;
};

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): the io_context calls back.
void AgonesLink::poll() {
  if (calling_) return;
  const auto call = lifecycle_.next_call(read_clock(), occupancy_());
  if (!call) return;
  calling_ = true;
  std::make_shared<SdkExchange>(io_, [this, call](const Result<std::string>& answer) {
    calling_ = false;
    lifecycle_.on_answer(read_clock(), *call, answer);
    poll();
  })->start(port_, *call);
}

}  // namespace muster::operations
