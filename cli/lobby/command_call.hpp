#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <muster_lobby.h>

#include "cli/lobby/commands.hpp"

namespace muster::cli {

// The words after a command's name, taken from the left, and the client that the command is for.
class CommandCall {
 public:
  CommandCall(muster_client* client, std::string_view words, std::string usage);

  muster_client* client() const { return client_; }
  const muster_room& room() const { return *muster_client_room(client_); }

  bool at_end() const { return words_.empty(); }
  std::string word();
  std::string rest();
  Result<std::int32_t> number();
  // The rest, as a member's name or as '#' and an id.
  Result<const muster_member*> member();

  tl::unexpected<Error> misused() const;
  Result<> checked(muster_status status) const;

  // Calls a request of muster_lobby.h, unless words are left over.
  template <class Request, class... Arguments>
  Result<Sequel> ask(Request request, Arguments... arguments) const {
    if (!at_end()) return misused();
    std::uint32_t number = 0;
    return checked(request(client_, arguments..., &number)).map([&] {
      return Sequel{number != 0 ? Sequel::Kind::await_answer : Sequel::Kind::nothing, number};
    });
  }

 private:
  muster_client* client_;
  std::string_view words_;
  std::string usage_;
};

}  // namespace muster::cli
