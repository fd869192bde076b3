#include "cli/lobby/server_visit.hpp"

#include <array>
#include <utility>

#include "cli/terminal.hpp"

namespace muster::cli {

Result<ServerVisit> ServerVisit::open(const ServerFlags& flags, const std::string& name) {
  muster_config config = flags.config();
  config.size = sizeof config;
  config.name = name.c_str();
  config.role = MUSTER_ROLE_LOBBY;
  muster_client* opened = nullptr;
  const muster_status status = muster_client_open(&config, &opened);
  ServerVisit visit(opened);
  if (status != MUSTER_OK) return fail("{}", muster_client_error(opened));
  return visit;
}

Result<const muster_answer*> ServerVisit::await_answer(muster_status asked) {
  std::string refusal;
  for (muster_status status = asked; status >= MUSTER_OK;) {
    const muster_event* event = nullptr;
    // A refusal may only mean that the link has ended. The event that follows at once then says why.
    status = muster_client_poll(client_.get(), refusal.empty() ? 1000 : 0, &event);
    if (event == nullptr) {
      if (!refusal.empty()) return fail("{}", refusal);
    } else if (event->type == MUSTER_EVENT_CLOSED) {
      return fail("{}", event->as.closed.text);
    } else if (event->type == MUSTER_EVENT_ANSWER) {
      if (event->as.answer.refusal == nullptr) return &event->as.answer;
      refusal = event->as.answer.refusal;
    }
  }
  return fail("{}", muster_client_error(client_.get()));
}

Result<Report> report_either(bool json, Json facts, const std::string& text) {
  if (!json && !print(text)) return fail("cannot write to standard output");
  return Report{.details = std::move(facts)};
}

Result<std::string> player_key(const std::string& data_dir) {
  std::array<char, 1024> text{};
  if (muster_player_key(data_dir.c_str(), text.data(), text.size()) != MUSTER_OK)
    return fail("{}", text.data());
  return text.data();
}

}  // namespace muster::cli
