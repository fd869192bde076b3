#include "protocol/enet/asio_driver.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include <boost/asio/post.hpp>
#include <enet/enet.h>

// ENet's own reads the wall clock, and a jump in that would time links out or stall their retries. The
// dynamic linker prefers this one. It stands here so that every program with a server links it, and the
// client library does not: a game may use ENet itself.
extern "C" enet_uint32 enet_time_get() {
  const auto now = muster::read_clock().time_since_epoch();
  return static_cast<enet_uint32>(std::chrono::duration_cast<std::chrono::milliseconds>(now).count());
}

namespace muster::protocol::enet {
namespace {

// Half of what ENet reads in one service. With so many coming, a rest could overflow the socket's buffer.
constexpr std::uint64_t datagrams_in_a_rush = 128;

}  // namespace

// NOLINTBEGIN(misc-no-recursion): a handler that starts the next wait is not a recursive call.

AsioDriver::AsioDriver(boost::asio::io_context& io, Host& host, Endpoint& endpoint,
                       std::function<void()> after_service)
    : host_(host),
      endpoint_(endpoint),
      after_service_(std::move(after_service)),
      socket_(io, host.socket()),
      timer_(io),
      rest_timer_(io) {
  service_soon();
}

AsioDriver::~AsioDriver() {
  socket_.release();  // The host closes it.
}

void AsioDriver::service_soon() {
  if (resting_ || std::exchange(service_posted_, true)) return;
  boost::asio::post(timer_.get_executor(), [this] {
    service_posted_ = false;
    service();
  });
}

void AsioDriver::service() {
  if (resting_) return;
  const Instant now = read_clock();
  if (!in_a_rush_ && !services_.take(now)) {
    rest();
    return;
  }
  const std::uint64_t received_before = host_.traffic().datagrams_received;
  host_.service(now, endpoint_);
  in_a_rush_ = host_.traffic().datagrams_received - received_before >= datagrams_in_a_rush;
  await_datagram();
  await_deadline();
  after_service_();
}

void AsioDriver::rest() {
  resting_ = true;
  // While Asio holds the socket, each datagram wakes the thread, awaited or not.
  socket_.release();
  rest_timer_.expires_after(Duration(std::chrono::seconds(1)) / service_rate.per_second);
  rest_timer_.async_wait([this](boost::system::error_code error) {
    if (error) return;
    resting_ = false;
    service();
  });
}

void AsioDriver::await_datagram() {
  if (awaiting_datagram_) return;
  awaiting_datagram_ = true;
  if (!socket_.is_open()) socket_.assign(host_.socket());
  // One service may leave datagrams unread; the next wait then ends at once.
  socket_.async_wait(boost::asio::posix::descriptor_base::wait_read, [this](boost::system::error_code error) {
    awaiting_datagram_ = false;
    if (!error) service();
  });
}

void AsioDriver::await_deadline() {
  const Instant deadline = std::min(host_.next_deadline(), endpoint_.next_deadline());
  // Waking early costs less than moving the timer after every datagram.
  if (deadline >= timer_set_for_) return;
  timer_set_for_ = deadline;
  timer_.expires_at(deadline);
  timer_.async_wait([this](boost::system::error_code error) {
    if (error) return;
    timer_set_for_ = never;
    service();
  });
}

// NOLINTEND(misc-no-recursion)

}  // namespace muster::protocol::enet
