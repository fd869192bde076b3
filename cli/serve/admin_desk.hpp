#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>

#include "cli/serve/station.hpp"
#include "server/operations/admin_socket.hpp"

namespace muster::cli::hosting {

// Carries out the requests of the admin socket. For the network thread.
class AdminDesk {
 public:
  using Json = operations::Json;
  using Answer = operations::AdminSocket::Answer;

  // `facts` are those of the status that never change.
  AdminDesk(Station& station, Json facts) : station_(station), facts_(std::move(facts)) {}
  // Waits for the store's replies, which must not outlive the service.
  ~AdminDesk();

  void handle(const Json& request, const Answer& answer);

 private:
  Result<Json> status(const Json& request);
  Result<Json> rooms(const Json& request);
  Result<Json> clients(const Json& request);
  Result<Json> say(const Json& request);
  Result<Json> kick(const Json& request);
  Result<Json> close(const Json& request);
  Result<Json> drain(const Json& request);
  Result<Json> bans(const Json& request);
  Result<Json> careers(const Json& request);
  Result<Json> export_career(const Json& request);

  void ban(const Json& request, const Answer& answer);
  void unban(const Json& request, const Answer& answer);
  void players(const Json& request, const Answer& answer);
  void history(const Json& request, const Answer& answer);
  void remove_career(const Json& request, const Answer& answer);
  void reload(const Json& request, const Answer& answer);
  void backup(const Json& request, const Answer& answer);
  void pin(const Json& request, const Answer& answer);
  void pins(const Json& request, const Answer& answer);
  void metrics(const Json& request, const Answer& answer);

  // Gives `then` a key, an address or a network, or else answers with why not.
  void find_target(const std::string& who, const Answer& answer,
                   const std::function<void(std::string)>& then);
  void answer_once_stored(Json result, const Answer& answer);
  // A reply for the store, which passes its outcome to this thread.
  template <class T>
  lobby::Store::Reply<T> back_here(std::function<void(Result<T>)> then);

  Station& station_;
  server::Service& service_ = station_.equipment().service;
  lobby::Store& store_ = station_.equipment().store;
  std::filesystem::path data_dir_ = station_.settings().config.data_dir;
  Json facts_;
  std::shared_ptr<std::atomic<int>> awaited_replies_ = std::make_shared<std::atomic<int>>(0);
};

}  // namespace muster::cli::hosting
