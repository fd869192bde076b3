#pragma once

#include <functional>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>

#include "protocol/enet/host.hpp"

namespace muster::protocol::enet {

// Runs a host and its endpoint on an io_context, waking only for a datagram or a deadline. Destroy it after
// the io_context has stopped.
class AsioDriver {
 public:
  AsioDriver(boost::asio::io_context& io, Host& host, Endpoint& endpoint,
             std::function<void()> after_service);
  AsioDriver(const AsioDriver&) = delete;
  AsioDriver& operator=(const AsioDriver&) = delete;
  ~AsioDriver();

  // Call it after changing the endpoint from outside. Many calls in one turn of the loop share one service.
  void service_soon();

 private:
  void service();
  void await_datagram();
  void await_deadline();

  Host& host_;
  Endpoint& endpoint_;
  std::function<void()> after_service_;
  boost::asio::posix::stream_descriptor socket_;
  boost::asio::steady_timer timer_;
  Instant timer_set_for_ = never;
  bool service_posted_ = false;
};

}  // namespace muster::protocol::enet
