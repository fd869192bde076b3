#include "cli/page/own_page.hpp"

#include "cli/page/browser.hpp"
#include "cli/terminal.hpp"

namespace muster::cli {

Result<std::unique_ptr<web::HttpServer>> offer_own_page(boost::asio::io_context& io, const PageFlags& flags,
                                                        web::Site& site, std::string_view invitation) {
  auto server = web::HttpServer::listen(
      io, {.port = flags.port, .token = web::make_token(), .page_dir = flags.page_dir}, site);
  if (!server) return server;
  print(fmt::format("{} {}\n", invitation, (*server)->url()));
  if (!flags.no_open) open_in_browser((*server)->url());
  return server;
}

}  // namespace muster::cli
