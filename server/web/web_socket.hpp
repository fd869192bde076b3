#pragma once

#include <memory>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "server/web/hub.hpp"
#include "server/web/wire.hpp"

namespace muster::web {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;

// Accepts the upgrade, and connects the socket to the hub's site.
void serve_web_socket(std::shared_ptr<Hub> hub, Caller caller, Wire wire, const HttpRequest& upgrade);

}  // namespace muster::web
