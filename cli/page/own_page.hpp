#pragma once

#include <string_view>

#include "cli/page/options.hpp"
#include "server/web/http_server.hpp"

namespace muster::cli {

// Serves the page on loopback behind a new token, prints the invitation with its address, and opens a
// browser.
Result<std::unique_ptr<web::HttpServer>> offer_own_page(boost::asio::io_context& io, const PageFlags& flags,
                                                        web::Site& site, std::string_view invitation);

}  // namespace muster::cli
