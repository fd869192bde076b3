#include "server/web/web_socket.hpp"

#include <algorithm>
#include <deque>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace muster::web {

// Beast finds these two by their names.
void beast_close_socket(Wire& wire) {  // NOLINT(misc-use-internal-linkage)
  wire.close();
}

template <class Handler>
// NOLINTNEXTLINE(misc-use-internal-linkage)
void async_teardown(boost::beast::role_type /*role*/, Wire& wire, Handler&& handler) {
  wire.finish(Wire::copyable(std::forward<Handler>(handler)));
}

namespace {

namespace websocket = boost::beast::websocket;

// Its reads and writes keep it alive.
// NOLINTNEXTLINE(misc-multiple-inheritance): the second only lends shared_from_this().
class WebSocket final : public Visitor, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(std::shared_ptr<Hub> hub, Caller caller, Wire wire)
      : Visitor(std::move(hub), std::move(caller)),
        stream_(std::move(wire)),
        timer_(stream_.get_executor()),
        allowance_(limits().messages) {}

  void accept(const HttpRequest& upgrade) {
    stream_.set_option(websocket::stream_base::timeout{limits().request_time, limits().socket_silence, true});
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& reply) { reply.set(boost::beast::http::field::server, "muster"); }));
    stream_.read_message_max(limits().message_bytes);
    stream_.auto_fragment(false);
    stream_.binary(true);
    stream_.async_accept(upgrade, [self = shared_from_this()](ErrorCode error) {
      if (!error && self->hub()->site) self->open();
    });
  }

  void send(Bytes message) {
    if (phase_ != Phase::open) return;
    largest_ = std::max(queue_.empty() ? 0 : largest_, message.size());
    const std::size_t wanted = backlog() + message.size();
    if (wanted - std::min(largest_, wanted) > limits().backlog_bytes || !hub()->can_hold(wanted)) {
      break_off();
      return;
    }
    set_unwritten_bytes(wanted);
    queue_.push_back(std::move(message));
    if (queue_.size() == 1) write_next();
  }

  std::size_t backlog() const { return unwritten_bytes(); }

  void close(websocket::close_code code) {
    heard_ = false;
    // The handler may be the caller.
    asio::post(stream_.get_executor(), [self = shared_from_this()] { self->handler_.reset(); });
    if (phase_ != Phase::open) return;
    phase_ = Phase::closing;
    close_code_ = code;
    timer_.expires_after(limits().closing_time);
    timer_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->break_off();
    });
    if (queue_.empty()) write_next();
  }

  void dismiss() override {
    if (phase_ == Phase::accepting) break_off();
    close(websocket::close_code::going_away);
    handler_.reset();
  }

 private:
  enum class Phase { accepting, open, closing, broken };

  void open();

  // The read that is under way then fails, and tells the handler.
  void break_off() {
    phase_ = Phase::broken;
    timer_.cancel();
    stream_.next_layer().close();
  }

  void read_next() {
    if (phase_ == Phase::open && !allowance_.take(read_clock())) {
      // A burst waits in the sender's buffers, and nothing is lost.
      timer_.expires_after(Duration(std::chrono::seconds(1)) / limits().messages.per_second);
      timer_.async_wait([self = shared_from_this()](ErrorCode) { self->read_next(); });
      return;
    }
    message_.clear();
    stream_.async_read(message_, Wire::Done([self = shared_from_this()](ErrorCode error, std::size_t) {
                         self->on_read(error);
                       }));
  }

  void on_read(ErrorCode error) {
    if (error) {
      break_off();
      lose_handler();
      return;
    }
    if (!stream_.got_binary()) {
      lose_handler();
      close(websocket::close_code::unknown_data);
    }
    if (heard_) handler_->on_message(read_clock(), view_of(message_.data().data(), message_.size()));
    // From then on, closing does the reading.
    if (phase_ != Phase::closing) read_next();
  }

  void lose_handler() {
    if (std::exchange(heard_, false)) handler_->on_lost(read_clock());
    handler_.reset();
  }

  void write_next() {
    if (!queue_.empty()) {
      stream_.async_write(
          asio::buffer(queue_.front()),
          Wire::Done([self = shared_from_this()](ErrorCode error, std::size_t) { self->on_written(error); }));
    } else if (phase_ == Phase::closing) {
      stream_.async_close(close_code_, [self = shared_from_this()](ErrorCode) { self->break_off(); });
    }
  }

  void on_written(ErrorCode error) {
    if (error) {
      break_off();
      return;
    }
    set_unwritten_bytes(backlog() - queue_.front().size());
    queue_.pop_front();
    write_next();
  }

  websocket::stream<Wire, false> stream_;
  // Paces the reads while the socket is open, and then limits the closing.
  asio::steady_timer timer_;
  protocol::TokenBucket allowance_;
  Phase phase_ = Phase::accepting;
  websocket::close_code close_code_ = websocket::close_code::normal;
  boost::beast::flat_buffer message_;
  // The first is being written.
  std::deque<Bytes> queue_;
  // Since the queue was last empty.
  std::size_t largest_ = 0;
  std::unique_ptr<SocketHandler> handler_;
  // Whether the handler is still to be told anything.
  bool heard_ = false;
};

// The site may keep it for as long as it likes, without keeping the connection.
class SocketHandle final : public Socket {
 public:
  SocketHandle(std::weak_ptr<WebSocket> socket, std::string address)
      : socket_(std::move(socket)), address_(std::move(address)) {}

  void send(Bytes message) override {
    if (const auto socket = socket_.lock()) socket->send(std::move(message));
  }

  std::size_t backlog() const override {
    const auto socket = socket_.lock();
    return socket ? socket->backlog() : 0;
  }

  void close() override {
    if (const auto socket = socket_.lock()) socket->close(websocket::close_code::normal);
  }

  std::string address() const override { return address_; }

 private:
  std::weak_ptr<WebSocket> socket_;
  std::string address_;
};

void WebSocket::open() {
  phase_ = Phase::open;
  heard_ = true;
  handler_ =
      hub()->site->connect(read_clock(), std::make_shared<SocketHandle>(weak_from_this(), caller().address));
  if (!handler_) close(websocket::close_code::try_again_later);
  if (phase_ != Phase::closing) read_next();
}

}  // namespace

void serve_web_socket(std::shared_ptr<Hub> hub, Caller caller, Wire wire, const HttpRequest& upgrade) {
  std::make_shared<WebSocket>(std::move(hub), std::move(caller), std::move(wire))->accept(upgrade);
}

}  // namespace muster::web
