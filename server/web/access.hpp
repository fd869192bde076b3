#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "server/web/http_server.hpp"
#include "server/web/responses.hpp"

namespace muster::web {

// The fields of a request's header that say who asks. One that is absent is empty.
struct Credentials {
  std::string_view host;
  std::string_view origin;
  std::string_view cookies;
};

// Decides which requests are heard at all.
class Access {
 public:
  static Result<Access> make(const HttpOptions& options, std::uint16_t port, bool on_loopback);

  // What to answer in place of what was asked for, if anything: a refusal, or the token's cookie.
  std::optional<Reply> intercept(const Request& request, const Credentials& credentials) const;

 private:
  Access() = default;
  bool allows_host(const std::string& host) const;
  bool allows_origin(const std::string& origin, const std::string& host) const;
  bool is_token(std::string_view text) const;
  bool has_token(std::string_view cookies) const;

  std::set<std::string> origins_;
  std::set<std::string> host_names_;
  bool on_loopback_ = false;
  bool secure_ = false;
  std::optional<std::string> token_;
  std::string cookie_name_;
};

}  // namespace muster::web
