#include "protocol/enet/asio_driver.hpp"

#include <algorithm>
#include <utility>

#include <boost/asio/post.hpp>

namespace muster::protocol::enet {

// NOLINTBEGIN(misc-no-recursion): a handler that starts the next wait is not a recursive call.

AsioDriver::AsioDriver(boost::asio::io_context& io, Host& host, Endpoint& endpoint,
                       std::function<void()> after_service)
    : host_(host),
      endpoint_(endpoint),
      after_service_(std::move(after_service)),
      socket_(io, host.socket()),
      timer_(io) {
  await_datagram();
  service_soon();
}

AsioDriver::~AsioDriver() {
  socket_.release();  // The host closes it.
}

void AsioDriver::service_soon() {
  if (std::exchange(service_posted_, true)) return;
  boost::asio::post(timer_.get_executor(), [this] {
    service_posted_ = false;
    service();
  });
}

void AsioDriver::service() {
  host_.service(read_clock(), endpoint_);
  await_deadline();
  after_service_();
}

void AsioDriver::await_datagram() {
  // One service may leave datagrams unread; the next wait then ends at once.
  socket_.async_wait(boost::asio::posix::descriptor_base::wait_read, [this](boost::system::error_code error) {
    if (error) return;
    service();
    await_datagram();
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
