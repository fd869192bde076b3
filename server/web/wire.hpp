#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <utility>

#include <boost/asio/buffer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "protocol/result.hpp"
#include "protocol/time.hpp"
#include "server/web/http_server.hpp"

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming)
}

namespace muster::web {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using TlsContext = std::shared_ptr<asio::ssl::context>;

Result<TlsContext> load_certificate(const std::filesystem::path& certificate,
                                    const std::filesystem::path& key);

// A TCP connection, with or without TLS, that closes itself when a write stalls. It hides its handlers'
// types, so that Beast and Asio's TLS are each compiled once.
class Wire {
 public:
  using executor_type = asio::io_context::executor_type;
  using TcpSocket = asio::basic_stream_socket<asio::ip::tcp, executor_type>;
  using Done = std::function<void(ErrorCode, std::size_t)>;

  // Plain, without a context.
  Wire(TcpSocket socket, const TlsContext& tls, Duration write_stall, std::shared_ptr<HttpTraffic> traffic);
  Wire(Wire&&) = default;
  Wire& operator=(Wire&&) = delete;
  ~Wire();

  executor_type get_executor() const;
  void handshake(std::function<void(ErrorCode)> done);
  // Says that no more will be written, and discards what comes until the other end closes. To close with
  // bytes unread would reset the connection, and could cost the other end our last words.
  void finish(std::function<void(ErrorCode)> done);
  void close();

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    read(first_pieces<asio::mutable_buffer, 1>(buffers).front(), copyable(std::forward<Handler>(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    write(first_pieces<asio::const_buffer, max_pieces>(buffers), copyable(std::forward<Handler>(handler)));
  }

  template <class Handler>
  static auto copyable(Handler&& handler) {
    return [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](auto... results) {
      (*held)(results...);
    };
  }

 private:
  static constexpr std::size_t max_pieces = 4;
  struct Line;

  template <class Buffer, std::size_t count, class Buffers>
  static std::array<Buffer, count> first_pieces(const Buffers& buffers) {
    std::array<Buffer, count> pieces{};
    std::size_t taken = 0;
    const auto end = asio::buffer_sequence_end(buffers);
    for (auto next = asio::buffer_sequence_begin(buffers); next != end && taken < count; ++next) {
      if (const Buffer piece(*next); piece.size() > 0) pieces[taken++] = piece;
    }
    return pieces;
  }

  void read(asio::mutable_buffer buffer, Done done);
  void write(const std::array<asio::const_buffer, max_pieces>& buffers, Done done);

  // Shared with the operations under way, since Beast may let go of the stream during a ping.
  std::shared_ptr<Line> line_;
};

}  // namespace muster::web
