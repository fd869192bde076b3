#include "server/web/access.hpp"

#include <openssl/crypto.h>

#include "protocol/identity.hpp"
#include "protocol/text.hpp"
#include "server/web/request_target.hpp"

namespace muster::web {
namespace {

// What follows the scheme. Empty unless that is http or https.
std::string_view authority_of(std::string_view origin) {
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (origin.starts_with(scheme)) return origin.substr(scheme.size());
  }
  return {};
}

std::string without_port(std::string_view authority) {
  const std::size_t end = authority.starts_with('[') ? authority.find(']') + 1 : authority.find(':');
  return std::string(authority.substr(0, end));
}

Reply forbidden(std::string_view why) {
  return {failure(Status::forbidden, why)};
}

}  // namespace

Result<std::string> canonical_origin(std::string_view given) {
  std::string origin = lower_case(given);
  if (origin.ends_with('/')) origin.pop_back();
  const std::string_view authority = authority_of(origin);
  if (authority.empty() || authority.find_first_of("/?#@* ") != std::string_view::npos)
    return fail("'{}' is not an origin; write it as https://HOST or http://HOST:PORT", printable(given));
  const std::string_view usual_port = origin.starts_with("https") ? ":443" : ":80";
  if (origin.ends_with(usual_port)) origin.resize(origin.size() - usual_port.size());
  return origin;
}

std::string make_token() {
  return to_hex(protocol::random_bytes(16));
}

Result<Access> Access::make(const HttpOptions& options, std::uint16_t port, bool on_loopback) {
  Access access;
  access.host_names_ = {"localhost", lower_case(options.bind)};
  for (const std::string& given : options.allowed_origins) {
    const auto origin = canonical_origin(given);
    if (!origin) return pass_on(origin);
    access.origins_.insert(*origin);
    access.host_names_.insert(without_port(authority_of(*origin)));
  }
  access.on_loopback_ = on_loopback;
  access.secure_ = options.certificate.has_value();
  access.token_ = options.token;
  // A browser keeps one set of cookies for all the ports of a host.
  access.cookie_name_ = fmt::format("muster_{}", port);
  return access;
}

std::optional<Reply> Access::intercept(const Request& request, const Credentials& credentials) const {
  const std::string host = lower_case(credentials.host);
  if (!allows_host(host))
    return forbidden("this server listens on loopback, and that host name is not of an allowed origin");
  if (!credentials.origin.empty() && !allows_origin(lower_case(credentials.origin), host))
    return forbidden("the page's origin is neither this host nor an allowed origin");
  if (!token_) return std::nullopt;

  const auto offered = request.query.find("token");
  if (request.path == "/" && offered != request.query.end() && is_token(offered->second)) {
    const std::string cookie =
        fmt::format("{}={}; HttpOnly; SameSite=Strict{}", cookie_name_, *token_, secure_ ? "; Secure" : "");
    return Reply{{static_cast<unsigned>(Status::see_other), "text/plain"},
                 {{"Location", "./"}, {"Set-Cookie", cookie}}};
  }
  if (has_token(credentials.cookies)) return std::nullopt;
  return forbidden("this page is private; open the whole address that muster printed, with its token");
}

// A stranger's site can point a name of its own at loopback, but cannot be served from a numeric address.
bool Access::allows_host(const std::string& host) const {
  if (!on_loopback_) return true;
  const std::string name = without_port(host);
  const bool numeric = name.starts_with('[') || name.find_first_not_of("0123456789.") == std::string::npos;
  return !name.empty() && (numeric || host_names_.contains(name));
}

// Either scheme will do, since a proxy may have taken TLS off.
bool Access::allows_origin(const std::string& origin, const std::string& host) const {
  return origins_.contains(origin) || (!host.empty() && authority_of(origin) == host);
}

bool Access::is_token(std::string_view text) const {
  return text.size() == token_->size() && CRYPTO_memcmp(text.data(), token_->data(), text.size()) == 0;
}

bool Access::has_token(std::string_view cookies) const {
  while (!cookies.empty()) {
    std::string_view cookie = trim(take_until(cookies, ';'));
    if (take_until(cookie, '=') == cookie_name_ && is_token(cookie)) return true;
  }
  return false;
}

}  // namespace muster::web
