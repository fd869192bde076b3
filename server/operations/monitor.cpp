#include "server/operations/monitor.hpp"

#include "server/service/probes.hpp"
#include "server/web/responses.hpp"

namespace muster::operations {
namespace {

constexpr std::size_t max_waiting_scrapes = 8;
constexpr std::size_t max_monitor_connections = 64;

}  // namespace

Monitor::Monitor(server::Service& service, std::filesystem::path data_dir, std::function<Readings()> read)
    : service_(service),
      read_(std::move(read)),
      writer_(std::move(data_dir)),
      worker_(service.io(), max_waiting_scrapes) {}

Result<std::string> Monitor::listen(std::string bind, std::uint16_t port) {
  auto listening = web::HttpServer::listen(
      service_.io(),
      {.bind = std::move(bind), .port = port, .limits = {.connections = max_monitor_connections}}, *this);
  if (!listening) return pass_on(listening);
  http_ = std::move(*listening);
  return http_->url() + "metrics";
}

void Monitor::scrape(const std::function<void(Result<std::string>)>& then) {
  if (!worker_.post([this, readings = read_()] { return writer_.write(readings); }, then))
    then(fail("too many scrapes are waiting"));
}

void Monitor::get(const web::Request& request, web::Respond respond) {
  if (server::is_probe(request.path)) {
    respond(server::answer_probe(request.path, service_.server()));
  } else if (request.path == "/metrics") {
    scrape([respond = std::move(respond)](Result<std::string> text) {
      respond(text ? web::Response{.content_type = MetricsWriter::content_type, .body = std::move(*text)}
                   : web::failure(web::Status::unavailable, text.error().message));
    });
  } else {
    respond(web::failure(web::Status::not_found, "this port has /metrics, /healthz and /readyz"));
  }
}

}  // namespace muster::operations
