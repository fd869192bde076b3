// Clients, native and in a browser, against the real server. Served::Action has the fields.
#include "fuzz/served.hpp"
#include "fuzz/target.hpp"

namespace muster::fuzz::of_server {
namespace {

void run_server(const Fields& input) {
  Served served;
  served.follow(input);
  served.server().list_rooms(served.now());
  served.server().stop(served.now());
  served.pass(std::chrono::milliseconds(100));
}

}  // namespace

Target target() {
  return {sessions, run_server};
}

}  // namespace muster::fuzz::of_server
