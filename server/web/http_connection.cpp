#include "server/web/http_connection.hpp"

#include <algorithm>
#include <optional>
#include <system_error>
#include <vector>

#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "protocol/files.hpp"
#include "protocol/text.hpp"
#include "server/web/request_target.hpp"
#include "server/web/web_socket.hpp"

namespace muster::web {
namespace {

namespace http = boost::beast::http;

constexpr std::size_t download_piece_bytes = 128 * protocol::kib;

constexpr std::string_view fields_of_every_reply =
    "Content-Security-Policy: default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Referrer-Policy: same-origin\r\n"
    "Cache-Control: no-cache\r\n";

std::string_view standard_view(boost::beast::string_view text) {
  return {text.data(), text.size()};
}

struct Download {
  File file;
  std::uint64_t bytes_left = 0;
};

// Null if it cannot be read.
std::shared_ptr<Download> open_download(const std::filesystem::path& path) {
  std::error_code unknown;
  const std::uint64_t size = std::filesystem::file_size(path, unknown);
  auto file = open_file(path, "rb");
  return file && !unknown ? std::make_shared<Download>(Download{std::move(*file), size}) : nullptr;
}

// Empty if it cannot be read.
Bytes read_piece(Download& download) {
  const std::size_t wanted = std::min<std::uint64_t>(download.bytes_left, download_piece_bytes);
  Bytes piece = read_up_to(*download.file, wanted).value_or(Bytes{});
  download.bytes_left -= piece.size();
  return piece;
}

// NOLINTBEGIN(readability-avoid-return-with-void-value): each guard answers and ends the request.
// NOLINTNEXTLINE(misc-multiple-inheritance): the second only lends shared_from_this().
class HttpConnection final : public Visitor, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(std::shared_ptr<Hub> hub, Caller caller, Wire wire)
      : Visitor(std::move(hub), std::move(caller)),
        wire_(std::move(wire)),
        deadline_(wire_->get_executor()) {}

  void start() {
    close_after(limits().request_time);
    wire_->handshake([self = shared_from_this()](ErrorCode error) {
      if (!error) self->read_request();
    });
  }

  void dismiss() override {
    deadline_.cancel();
    if (wire_) wire_->close();
  }

 private:
  const HttpRequest& request() const { return parser_->get(); }
  std::string_view field(http::field name) const { return standard_view(request()[name]); }

  void close_after(Duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->dismiss();
    });
  }

  void read_request() {
    parser_.emplace();
    parser_->header_limit(limits().header_bytes);
    close_after(limits().request_time);
    http::async_read_header(*wire_, unread_, *parser_,
                            Wire::Done([self = shared_from_this()](ErrorCode error, std::size_t bytes) {
                              if (self->hub()->site) self->on_header(error, bytes);
                            }));
  }

  void on_header(ErrorCode error, std::size_t header_bytes) {
    keep_alive_ = false;
    // Beast holds only what it has yet to parse to the limit.
    if (error == http::error::header_limit || header_bytes > limits().header_bytes)
      return refuse(Status::header_too_large, "the request's header is too large");
    if (error == http::error::end_of_stream) return;
    if (error) return refuse(Status::bad_request, "the request is not valid HTTP");
    if (request().method() != http::verb::get && request().method() != http::verb::head)
      return send({failure(Status::method_not_allowed, "use GET or HEAD"), {{"Allow", "GET, HEAD"}}});
    if (!parser_->is_done()) return refuse(Status::bad_request, "a request may not have a body");
    keep_alive_ = request().keep_alive() && request().version() >= 11;
    const auto target = parse_target(standard_view(request().target()));
    if (!target) return refuse(Status::bad_request, target.error().message);
    route(*target);
  }

  void route(const Request& target) {
    const Credentials credentials{field(http::field::host), field(http::field::origin),
                                  field(http::field::cookie)};
    if (auto instead = hub()->access.intercept(target, credentials)) return send(std::move(*instead));
    if (target.path == "/api/socket") return upgrade();
    if (!hub()->site->has_route(target.path))
      return send(hub()->page.get(target.path, field(http::field::if_none_match)));
    close_after(limits().answer_time);
    // While the site thinks, this wait is all that keeps the connection.
    deadline_.async_wait([self = shared_from_this()](ErrorCode) {});
    hub()->site->get(target, [weak = weak_from_this()](Response response) {
      if (const auto self = weak.lock(); self && self->hub()->site) self->on_response(std::move(response));
    });
  }

  void upgrade() {
    if (!boost::beast::websocket::is_upgrade(request())) {
      return refuse(Status::upgrade_required,
                    "this is a WebSocket; a proxy must pass on the fields Upgrade and Connection");
    }
    Caller forwarded = forwarded_caller();
    if (caller().is_proxy && !hub()->address_has_room(forwarded))
      return refuse(Status::unavailable, "your address has too many connections");
    serve_web_socket(hub(), std::move(forwarded), std::move(*wire_), request());
    wire_.reset();
  }

  // Each proxy adds the address that it heard from to the end of the list. What stands before the last one
  // that is no proxy of ours is only that visitor's word.
  Caller forwarded_caller() const {
    std::vector<std::string> hops;
    for (auto [line, end] = request().equal_range("X-Forwarded-For"); line != end; ++line) {
      for (std::string_view list = standard_view(line->value()); !list.empty();)
        hops.emplace_back(trim(take_until(list, ',')));
    }
    Caller forwarded = caller();
    for (; forwarded.is_proxy && !hops.empty(); hops.pop_back()) {
      ErrorCode invalid;
      const auto address = asio::ip::make_address(hops.back(), invalid);
      if (invalid) break;
      forwarded = hub()->caller_at(address);
    }
    return forwarded;
  }

  void on_response(Response response) {
    if (!response.file) return send({std::move(response)});
    on_download_thread([path = *response.file] { return open_download(path); },
                       [this, response](std::shared_ptr<Download> download) {
                         if (!download) return refuse(Status::not_found, "the file is gone");
                         download_ = std::move(download);
                         const std::string name = safe_file_name(response.file->filename().string());
                         send({response, {{"Content-Disposition", "attachment; filename=\"" + name + '"'}}});
                       });
  }

  template <class Work, class Then>
  void on_download_thread(Work work, Then then) {
    if (!hub()->downloads) return;
    // A connection has one job at a time, which bounds the queue.
    hub()->downloads->post(std::move(work), [self = shared_from_this(), then = std::move(then)](auto result) {
      then(std::move(result));
    });
  }

  void refuse(Status status, std::string_view why) { send({failure(status, why)}); }

  void send(Reply reply) {
    if (!hub()->can_hold(reply.response.body.size()))
      reply = {failure(Status::unavailable, "the server has too much to send; try again shortly")};
    deadline_.cancel();
    Bytes bytes = header_of(reply);
    if (request().method() == http::verb::head) {
      download_.reset();
    } else if (!download_) {
      bytes += reply.response.body;
    }
    write(std::move(bytes));
  }

  Bytes header_of(const Reply& reply) const {
    const Response& response = reply.response;
    const auto reason = http::obsolete_reason(http::int_to_status(response.status));
    Bytes header =
        fmt::format("HTTP/1.1 {} {}\r\n{}", response.status, standard_view(reason), fields_of_every_reply);
    if (response.status != static_cast<unsigned>(Status::not_modified)) {
      header += fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", response.content_type,
                            download_ ? download_->bytes_left : response.body.size());
    }
    for (const auto& [name, value] : reply.fields) header += fmt::format("{}: {}\r\n", name, value);
    return header + (keep_alive_ ? "\r\n" : "Connection: close\r\n\r\n");
  }

  void write(Bytes bytes) {
    writing_ = std::move(bytes);
    set_unwritten_bytes(writing_.size());
    asio::async_write(*wire_, asio::buffer(writing_),
                      [self = shared_from_this()](ErrorCode error, std::size_t) {
                        if (!error && self->hub()->site) self->on_written();
                      });
  }

  void on_written() {
    Bytes().swap(writing_);
    set_unwritten_bytes(0);
    if (download_ && download_->bytes_left > 0) {
      return on_download_thread([download = download_] { return read_piece(*download); },
                                [this](Bytes piece) {
                                  if (!piece.empty()) write(std::move(piece));
                                });
    }
    download_.reset();
    if (keep_alive_) return read_request();
    close_after(limits().closing_time);
    wire_->finish([self = shared_from_this()](ErrorCode) {});
  }

  // Empty once a WebSocket has it.
  std::optional<Wire> wire_;
  asio::steady_timer deadline_;
  boost::beast::flat_buffer unread_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  bool keep_alive_ = false;
  Bytes writing_;
  std::shared_ptr<Download> download_;
};
// NOLINTEND(readability-avoid-return-with-void-value)

}  // namespace

void serve_http(std::shared_ptr<Hub> hub, Caller caller, Wire wire) {
  std::make_shared<HttpConnection>(std::move(hub), std::move(caller), std::move(wire))->start();
}

}  // namespace muster::web
