#pragma once

#include <string>

#include <muster_lobby.h>

#include "cli/lobby/browse_options.hpp"

namespace muster::cli {

// A connection that joins no room, and waits for the answer to each request.
class ServerVisit {
 public:
  static Result<ServerVisit> open(const ServerFlags& flags, const std::string& name = {});

  // Calls a request of the library. The answer is no refusal, and lasts until the next.
  template <class Request, class... Arguments>
  Result<const muster_answer*> ask(Request request, Arguments... arguments) {
    return await_answer(request(client_.get(), arguments..., nullptr));
  }

 private:
  explicit ServerVisit(muster_client* client) : client_(client) {}
  Result<const muster_answer*> await_answer(muster_status asked);

  client::ClientHandle client_;
};

// For verbs that have a text of their own for people.
Result<Report> report_either(bool json, Json facts, const std::string& text);
Result<std::string> player_key(const std::string& data_dir);

}  // namespace muster::cli
