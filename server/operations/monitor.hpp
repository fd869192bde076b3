#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/operations/metrics.hpp"
#include "server/web/worker.hpp"

namespace muster::operations {

// The metrics, and the port that has them and the probes but no page. For the network thread.
class Monitor final : private web::Site {
 public:
  Monitor(server::Service& service, std::filesystem::path data_dir, std::function<Readings()> read);

  // Returns the address of /metrics.
  Result<std::string> listen(std::string bind, std::uint16_t port);
  void scrape(const std::function<void(Result<std::string>)>& then);

 private:
  bool has_route(const std::string& /*path*/) const override { return true; }
  void get(const web::Request& request, web::Respond respond) override;

  server::Service& service_;
  std::function<Readings()> read_;
  MetricsWriter writer_;
  web::Worker worker_;
  std::unique_ptr<web::HttpServer> http_;
};

}  // namespace muster::operations
