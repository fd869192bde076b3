#include "server/web/wire.hpp"

#include <ctime>
#include <optional>
#include <tuple>

#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>

#include "protocol/files.hpp"
#include "protocol/limits.hpp"

namespace muster::web {

Result<TlsContext> load_certificate(const std::filesystem::path& certificate,
                                    const std::filesystem::path& key) {
  const auto chain = read_file(certificate, protocol::mib);
  if (!chain) return pass_on(chain);
  const auto secret = read_file(key, protocol::mib);
  if (!secret) return pass_on(secret);

  auto context = std::make_shared<asio::ssl::context>(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
  SSL_CTX_set_options(context->native_handle(), SSL_OP_NO_RENEGOTIATION);
  // OpenSSL would ask the terminal for a passphrase.
  SSL_CTX_set_default_passwd_cb(context->native_handle(), [](char*, int, int, void*) { return 0; });
  ErrorCode error;
  if (context->use_certificate_chain(asio::buffer(*chain), error))
    return fail("{} is not a certificate in PEM format: {}", certificate.string(), error.message());
  if (context->use_private_key(asio::buffer(*secret), asio::ssl::context::pem, error) ||
      SSL_CTX_check_private_key(context->native_handle()) != 1) {
    ERR_clear_error();
    return fail("{} is not the key of {}; give that key in PEM format, without a passphrase", key.string(),
                certificate.string());
  }
  return context;
}

Result<std::chrono::sys_seconds> inspect_certificate(const std::filesystem::path& certificate,
                                                     const std::filesystem::path& key) {
  return load_certificate(certificate, key).map([](const TlsContext& context) {
    std::tm expiry{};
    ASN1_TIME_to_tm(X509_get0_notAfter(SSL_CTX_get0_certificate(context->native_handle())), &expiry);
    return std::chrono::sys_seconds(std::chrono::seconds(::timegm(&expiry)));
  });
}

struct Wire::Line : std::enable_shared_from_this<Line> {
  Line(TcpSocket connected, Duration stall)
      : socket(std::move(connected)), write_stall(stall), stall_timer(socket.get_executor()) {}

  void close() {
    ErrorCode already_closed;
    std::ignore = socket.close(already_closed);
  }

  void drain(std::function<void(ErrorCode)> done) {
    socket.async_read_some(
        asio::buffer(discarded),
        Done([this, kept = shared_from_this(), done = std::move(done)](ErrorCode error, std::size_t) {
          if (error) {
            close();
            done({});
          } else {
            drain(done);
          }
        }));
  }

  TcpSocket socket;
  std::optional<asio::ssl::stream<TcpSocket&>> tls;
  std::shared_ptr<HttpTraffic> traffic;
  Duration write_stall;
  asio::steady_timer stall_timer;
  std::array<char, protocol::kib> discarded{};
};

Wire::Wire(TcpSocket socket, const TlsContext& tls, Duration write_stall,
           std::shared_ptr<HttpTraffic> traffic)
    : line_(std::make_shared<Line>(std::move(socket), write_stall)) {
  ErrorCode already_lost;
  std::ignore = line_->socket.set_option(asio::ip::tcp::no_delay(true), already_lost);
  line_->traffic = std::move(traffic);
  if (tls) line_->tls.emplace(line_->socket, *tls);
}

Wire::~Wire() {
  if (line_) line_->close();
}

Wire::executor_type Wire::get_executor() const {
  return line_->socket.get_executor();
}

void Wire::handshake(std::function<void(ErrorCode)> done) {
  if (!line_->tls) {
    done({});
    return;
  }
  line_->tls->async_handshake(asio::ssl::stream_base::server,
                              [kept = line_, done = std::move(done)](ErrorCode error) { done(error); });
}

// TLS needs no closing alert here, since every answer and message states its length.
void Wire::finish(std::function<void(ErrorCode)> done) {
  ErrorCode already_lost;
  std::ignore = line_->socket.shutdown(TcpSocket::shutdown_send, already_lost);
  line_->drain(std::move(done));
}

void Wire::close() {
  line_->close();
}

void Wire::read(asio::mutable_buffer buffer, Done done) {
  Done arrived = [kept = line_, done = std::move(done)](ErrorCode error, std::size_t count) {
    kept->traffic->bytes_received += count;
    done(error, count);
  };
  if (line_->tls) {
    line_->tls->async_read_some(buffer, std::move(arrived));
  } else {
    line_->socket.async_read_some(buffer, std::move(arrived));
  }
}

void Wire::write(const std::array<asio::const_buffer, max_pieces>& buffers, Done done) {
  line_->stall_timer.expires_after(line_->write_stall);
  line_->stall_timer.async_wait([weak = line_->weak_from_this()](ErrorCode cancelled) {
    if (const auto line = weak.lock(); line && !cancelled) line->close();
  });
  Done written = [line = line_, done = std::move(done)](ErrorCode error, std::size_t count) {
    line->stall_timer.cancel();
    line->traffic->bytes_sent += count;
    done(error, count);
  };
  if (line_->tls) {
    line_->tls->async_write_some(buffers, std::move(written));
  } else {
    line_->socket.async_write_some(buffers, std::move(written));
  }
}

}  // namespace muster::web
