#include "cli/match/fault_proxy.hpp"

#include <array>
#include <atomic>
#include <list>
#include <map>
#include <random>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "protocol/bytes.hpp"
#include "protocol/time.hpp"

namespace muster::cli {
namespace {

namespace asio = boost::asio;
using asio::ip::udp;
using boost::system::error_code;

constexpr std::size_t max_ports = 2048;
// Past this a real router would drop them too.
constexpr std::size_t max_delayed_datagrams = 100'000;

// NOLINTBEGIN(misc-no-recursion): a handler that starts the next wait is not a recursive call.
class AsioProxy final : public FaultProxy {
 public:
  AsioProxy(protocol::enet::Address server, LinkFaults faults, std::uint64_t seed)
      : server_(asio::ip::address_v4(ntohl(server.host)), server.port),
        faults_(faults),
        random_(seed),
        front_(io_) {
    address_ = {htonl(INADDR_LOOPBACK), front_.socket.local_endpoint().port()};
    receive(front_, std::nullopt);
    thread_ = std::thread([this] { io_.run(); });
  }

  ~AsioProxy() override {
    io_.stop();
    thread_.join();
  }

  protocol::enet::Address address() const override { return address_; }
  std::uint64_t datagrams_dropped() const override { return dropped_; }

  void change_ports() override {
    asio::post(io_, [this] {
      for (Port& port : backs_) port.socket.close();
      back_of_.clear();
    });
  }

 private:
  struct Port {
    explicit Port(asio::io_context& io) : socket(io, udp::endpoint(asio::ip::address_v4::loopback(), 0)) {
      socket.set_option(udp::socket::receive_buffer_size(4 << 20));
    }

    udp::socket socket;
    udp::endpoint sender;
    std::array<char, 2048> buffer{};
  };

  // `client` is the one whose port this is; the front port has none.
  void receive(Port& port, const std::optional<udp::endpoint>& client) {
    port.socket.async_receive_from(asio::buffer(port.buffer), port.sender,
                                   [this, &port, client](error_code error, std::size_t size) {
                                     if (!port.socket.is_open()) return;
                                     const BytesView datagram(port.buffer.data(), size);
                                     if (!error && client) forward(datagram, front_, *client);
                                     if (Port* const back = error || client ? nullptr : port_for(port.sender))
                                       forward(datagram, *back, server_);
                                     receive(port, client);
                                   });
  }

  Port* port_for(const udp::endpoint& client) {
    if (const auto known = back_of_.find(client); known != back_of_.end()) return known->second;
    if (backs_.size() == max_ports) return nullptr;
    try {
      Port& port = backs_.emplace_back(io_);
      back_of_[client] = &port;
      receive(port, client);
      return &port;
    } catch (const boost::system::system_error&) {
      return nullptr;  // Out of descriptors: the client will report that it got no answer.
    }
  }

  void forward(BytesView datagram, Port& from, const udp::endpoint& to) {
    std::uniform_real_distribution<double> unit;
    const bool too_large = faults_.max_payload && datagram.size() > *faults_.max_payload;
    if (too_large || unit(random_) * 100 < faults_.loss_percent || delayed_ == max_delayed_datagrams) {
      ++dropped_;
      return;
    }
    const std::chrono::duration<double, std::milli> delay(faults_.delay_ms +
                                                          faults_.jitter_ms * (2 * unit(random_) - 1));
    const auto timer = std::make_shared<asio::steady_timer>(io_, std::chrono::duration_cast<Duration>(delay));
    ++delayed_;
    timer->async_wait([this, timer, &from, to, bytes = Bytes(datagram)](error_code error) {
      --delayed_;
      from.socket.send_to(asio::buffer(bytes), to, 0, error);
    });
  }

  asio::io_context io_{1};
  udp::endpoint server_;
  LinkFaults faults_;
  std::mt19937_64 random_;
  Port front_;
  std::list<Port> backs_;  // Closed ones stay, since a delayed datagram may point at them.
  std::map<udp::endpoint, Port*> back_of_;
  protocol::enet::Address address_;
  std::size_t delayed_ = 0;
  std::atomic<std::uint64_t> dropped_ = 0;
  std::thread thread_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Result<std::unique_ptr<FaultProxy>> FaultProxy::start(protocol::enet::Address server, LinkFaults faults,
                                                      std::uint64_t seed) {
  try {
    return std::make_unique<AsioProxy>(server, faults, seed);
  } catch (const boost::system::system_error& error) {
    return fail("cannot open a UDP socket on loopback: {}", error.what());
  }
}

}  // namespace muster::cli
