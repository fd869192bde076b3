#include "server/web/http_server.hpp"

#include <limits>
#include <tuple>
#include <utility>

#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>

#include "protocol/text.hpp"
#include "server/web/http_connection.hpp"

namespace muster::web {
namespace {

using Acceptor = asio::basic_socket_acceptor<asio::ip::tcp, Wire::executor_type>;
using Endpoint = asio::ip::tcp::endpoint;

Result<asio::ip::address> address_named(asio::io_context& io, const std::string& name) {
  ErrorCode error;
  if (auto numeric = asio::ip::make_address(name, error); !error) return numeric;
  const auto found = asio::ip::tcp::resolver(io).resolve(asio::ip::tcp::v4(), name, "", {}, error);
  if (error || found.empty()) return fail("cannot find the address of '{}'", printable(name));
  return found.begin()->endpoint().address();
}

std::optional<asio::ip::address> ipv6_twin_of(const asio::ip::address& address) {
  if (address == asio::ip::address_v4::any()) return asio::ip::address_v6::any();
  if (address == asio::ip::address_v4::loopback()) return asio::ip::address_v6::loopback();
  return std::nullopt;
}

std::string authority_text(const asio::ip::address& address, std::uint16_t port) {
  return address.is_v6() ? fmt::format("[{}]:{}", address.to_string(), port)
                         : fmt::format("{}:{}", address.to_string(), port);
}

ErrorCode add_acceptor(asio::io_context& io, const Endpoint& endpoint, std::vector<Acceptor>& acceptors) {
  Acceptor acceptor(io.get_executor());
  ErrorCode error;
  if (acceptor.open(endpoint.protocol(), error) ||
      acceptor.set_option(Acceptor::reuse_address(true), error) ||
      (endpoint.address().is_v6() && acceptor.set_option(asio::ip::v6_only(true), error)) ||
      acceptor.bind(endpoint, error) || acceptor.listen(Acceptor::max_listen_connections, error)) {
    return error;
  }
  acceptors.push_back(std::move(acceptor));
  return {};
}

Result<std::vector<Acceptor>> open_acceptors(asio::io_context& io, const asio::ip::address& address,
                                             std::uint16_t port) {
  // A port that is free for IPv4 may be taken for IPv6.
  constexpr int attempts_at_a_free_port = 16;
  const auto twin = ipv6_twin_of(address);
  for (int attempt = 1;; ++attempt) {
    std::vector<Acceptor> acceptors;
    if (const ErrorCode error = add_acceptor(io, {address, port}, acceptors))
      return fail("cannot listen on TCP {}: {}", authority_text(address, port), error.message());
    const std::uint16_t given = acceptors.front().local_endpoint().port();
    // Any other failure means that the machine has no IPv6.
    if (!twin || add_acceptor(io, {*twin, given}, acceptors) != asio::error::address_in_use) return acceptors;
    if (port != 0 || attempt == attempts_at_a_free_port)
      return fail("cannot listen on TCP {}: it is in use", authority_text(*twin, given));
  }
}

Result<TlsContext> tls_for(const HttpOptions& options) {
  if (options.certificate.has_value() != options.key.has_value())
    return fail("TLS needs both a certificate and its key");
  return options.certificate ? load_certificate(*options.certificate, *options.key) : TlsContext{};
}

class Listener : public std::enable_shared_from_this<Listener> {
 public:
  Listener(Acceptor acceptor, std::shared_ptr<Hub> hub)
      : acceptor_(std::move(acceptor)), pause_(acceptor_.get_executor()), hub_(std::move(hub)) {}

  void accept_next() {
    if (!hub_->site) return;
    acceptor_.async_accept(peer_, [self = shared_from_this()](ErrorCode error, Wire::TcpSocket socket) {
      if (self->hub_->site) self->on_accepted(error, std::move(socket));
    });
  }

  void close() {
    ErrorCode already_closed;
    std::ignore = acceptor_.close(already_closed);
    pause_.cancel();
  }

 private:
  void on_accepted(ErrorCode error, Wire::TcpSocket socket) {
    if (error) {
      // Out of file descriptors, most likely. To try again at once would spin.
      pause_.expires_after(std::chrono::milliseconds(100));
      pause_.async_wait([self = shared_from_this()](ErrorCode) { self->accept_next(); });
      return;
    }
    if (Caller caller = hub_->caller_at(peer_.address());
        hub_->visitors.size() < hub_->limits.connections && hub_->address_has_room(caller)) {
      serve_http(hub_, std::move(caller),
                 Wire(std::move(socket), hub_->tls, hub_->limits.write_stall, hub_->traffic));
    }
    accept_next();
  }

  Acceptor acceptor_;
  Endpoint peer_;
  asio::steady_timer pause_;
  std::shared_ptr<Hub> hub_;
};

class ListeningServer final : public HttpServer {
 public:
  ListeningServer(asio::io_context& io, std::vector<Acceptor> acceptors, Hub hub, std::string url)
      : port_(acceptors.front().local_endpoint().port()),
        on_loopback_(acceptors.front().local_endpoint().address().is_loopback()),
        url_(std::move(url)),
        hub_(std::make_shared<Hub>(std::move(hub))),
        downloads_(io, std::numeric_limits<std::size_t>::max()) {
    hub_->downloads = &downloads_;
    for (Acceptor& acceptor : acceptors)
      listeners_.emplace_back(std::make_shared<Listener>(std::move(acceptor), hub_))->accept_next();
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): cancelling a timer does not fail.
  ~ListeningServer() override { stop(); }

  std::uint16_t port() const override { return port_; }
  std::string url() const override { return url_; }
  HttpTraffic traffic() const override { return *hub_->traffic; }

  Result<> reconfigure(const HttpOptions& options) override {
    auto tls = tls_for(options);
    if (!tls) return pass_on(tls);
    auto access = Access::make(options, port_, on_loopback_);
    if (!access) return pass_on(access);
    auto proxies = Networks::parse(options.trusted_proxies);
    if (!proxies) return pass_on(proxies);
    hub_->limits = options.limits;
    hub_->access = std::move(*access);
    hub_->proxies = std::move(*proxies);
    hub_->tls = std::move(*tls);
    return {};
  }

  void stop() override {
    if (std::exchange(hub_->site, nullptr) == nullptr) return;
    hub_->downloads = nullptr;
    for (const auto& listener : listeners_) listener->close();
    for (Visitor* visitor : hub_->visitors) visitor->dismiss();
  }

 private:
  std::uint16_t port_;
  bool on_loopback_;
  std::string url_;
  std::shared_ptr<Hub> hub_;
  Worker downloads_;
  std::vector<std::shared_ptr<Listener>> listeners_;
};

std::string local_url(const HttpOptions& options, asio::ip::address address, std::uint16_t port) {
  if (address == asio::ip::address_v4::any()) address = asio::ip::address_v4::loopback();
  if (address == asio::ip::address_v6::any()) address = asio::ip::address_v6::loopback();
  return fmt::format("{}://{}/{}", options.certificate ? "https" : "http", authority_text(address, port),
                     options.token ? "?token=" + *options.token : "");
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): callers hand it over.
Result<std::unique_ptr<HttpServer>> HttpServer::listen(asio::io_context& io, HttpOptions options,
                                                       Site& site) {
  const auto tls = tls_for(options);
  if (!tls) return pass_on(tls);
  const auto proxies = Networks::parse(options.trusted_proxies);
  if (!proxies) return pass_on(proxies);
  auto page = PageFiles::open(options.page_dir);
  if (!page) return pass_on(page);
  const auto address = address_named(io, options.bind);
  if (!address) return pass_on(address);
  auto acceptors = open_acceptors(io, *address, options.port);
  if (!acceptors) return pass_on(acceptors);
  const std::uint16_t port = acceptors->front().local_endpoint().port();
  auto access = Access::make(options, port, address->is_loopback());
  if (!access) return pass_on(access);
  return std::make_unique<ListeningServer>(
      io, std::move(*acceptors),
      Hub{options.limits, std::move(*access), *proxies, *tls, std::move(*page), &site, nullptr},
      local_url(options, *address, port));
}

}  // namespace muster::web
