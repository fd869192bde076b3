#pragma once

#include <functional>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>

#include "protocol/enet/host.hpp"
#include "protocol/token_bucket.hpp"

namespace muster::protocol::enet {

// Runs a host and its endpoint on an io_context, waking only for a datagram or a deadline. Destroy it after
// the io_context has stopped.
class AsioDriver {
 public:
  // Every service walks all links, however little has happened. Past this rate the driver rests between
  // services, so that a busy server does its work in batches, at most 2 ms late.
  static constexpr Rate service_rate{.per_second = 500, .burst = 100};

  AsioDriver(boost::asio::io_context& io, Host& host, Endpoint& endpoint,
             std::function<void()> after_service);
  AsioDriver(const AsioDriver&) = delete;
  AsioDriver& operator=(const AsioDriver&) = delete;
  ~AsioDriver();

  // Call it after changing the endpoint from outside. Many calls in one turn of the loop share one service.
  void service_soon();

 private:
  void service();
  void rest();
  void await_datagram();
  void await_deadline();

  Host& host_;
  Endpoint& endpoint_;
  std::function<void()> after_service_;
  boost::asio::posix::stream_descriptor socket_;
  boost::asio::steady_timer timer_;
  boost::asio::steady_timer rest_timer_;
  TokenBucket services_{service_rate};
  Instant timer_set_for_ = never;
  bool awaiting_datagram_ = false;
  bool in_a_rush_ = false;
  bool resting_ = false;
  bool service_posted_ = false;
};

}  // namespace muster::protocol::enet
