#include "server/operations/agones_lifecycle.hpp"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

namespace muster::operations {
namespace {

using Kind = SdkCall::Kind;

constexpr Duration settling_time = std::chrono::seconds(5);
// Most likely the Fleet declares no such counter, and never will.
constexpr Duration counter_retry_interval = std::chrono::seconds(10);

SdkCall post(Kind kind, std::string path) {
  return {kind, "POST", std::move(path), "{}"};
}

unsigned bit_of(Kind kind) {
  return 1U << static_cast<unsigned>(kind);
}

// Empty unless each key leads on, and the last to a string.
std::string text_at(const nlohmann::json& top, std::initializer_list<const char*> keys) {
  const nlohmann::json* node = &top;
  for (const char* key : keys) {
    if (!node->contains(key)) return {};
    node = &node->at(key);
  }
  return node->is_string() ? node->get<std::string>() : "";
}

}  // namespace

std::optional<SdkCall> AgonesLifecycle::next_call(Instant now, const Occupancy& occupancy) {
  const bool idle = state_ == State::allocated && occupancy.rooms == 0;
  empty_since_ = idle ? std::min(empty_since_, now) : never;
  if (now >= next_health_) return post(Kind::health, "/health");
  if (state_ == State::shut_down) return std::nullopt;
  if (now >= next_look_) return SdkCall{Kind::look, "GET", "/gameserver"};
  if (state_ == State::unknown) return std::nullopt;
  // The counter comes first, so that no allocation reads a stale one.
  if (auto call = counter_call(now, occupancy)) return call;
  return state_call(now, occupancy);
}

std::optional<SdkCall> AgonesLifecycle::state_call(Instant now, const Occupancy& occupancy) {
  if (now < next_state_call_) return std::nullopt;
  if (occupancy.drained) return post(Kind::shutdown, "/shutdown");
  if (state_ == State::starting) return post(Kind::ready, "/ready");
  if (state_ == State::ready && occupancy.rooms > 0) return post(Kind::allocate, "/allocate");
  if (empty_since_ <= now - empty_time && !occupancy.draining) return post(Kind::ready, "/ready");
  return std::nullopt;
}

std::optional<SdkCall> AgonesLifecycle::counter_call(Instant now, const Occupancy& occupancy) {
  if (counter_.empty() || now < next_counter_call_) return std::nullopt;
  const auto set = [this](Kind kind, std::string_view field, std::size_t amount) {
    // The specification's 64-bit integers are strings.
    return SdkCall{kind, "PATCH", "/v1beta1/counters/" + counter_,
                   fmt::format(R"({{"{}":"{}"}})", field, amount), amount};
  };
  // A count above the capacity is refused, and one that equals it turns allocations away.
  const std::size_t capacity = std::max(occupancy.draining ? 0 : occupancy.max_rooms, occupancy.rooms);
  if (capacity_told_ != capacity) return set(Kind::capacity, "capacity", capacity);
  if (count_told_ != occupancy.rooms || now >= next_recount_)
    return set(Kind::count, "count", occupancy.rooms);
  return std::nullopt;
}

void AgonesLifecycle::on_answer(Instant now, const SdkCall& call, const Result<std::string>& answer) {
  if (!answer) {
    on_failure(now, call, answer.error());
    return;
  }
  failing_ &= ~bit_of(call.kind);
  switch (call.kind) {
    case Kind::health: next_health_ = now + health_interval; break;
    case Kind::look: read_game_server(now, *answer); break;
    case Kind::capacity: capacity_told_ = call.amount; break;
    case Kind::count:
      count_told_ = call.amount;
      next_recount_ = now + recount_interval;
      break;
    case Kind::ready: enter(now, State::ready, "Ready"); break;
    case Kind::allocate: enter(now, State::allocated, "Allocated"); break;
    case Kind::shutdown: enter(now, State::shut_down, "Shutdown"); break;
  }
}

void AgonesLifecycle::on_failure(Instant now, const SdkCall& call, const Error& error) {
  if ((std::exchange(failing_, failing_ | bit_of(call.kind)) & bit_of(call.kind)) == 0)
    log_.warning("agones_call_failed", {{"path", call.path}, {"reason", error.message}});
  switch (call.kind) {
    case Kind::health: next_health_ = now + retry_interval; break;
    case Kind::look: next_look_ = now + retry_interval; break;
    case Kind::capacity:
    case Kind::count: next_counter_call_ = now + counter_retry_interval; break;
    case Kind::ready:
    case Kind::allocate:
    case Kind::shutdown: next_state_call_ = now + retry_interval; break;
  }
}

void AgonesLifecycle::read_game_server(Instant now, const std::string& body) {
  next_look_ = now + health_interval;
  const auto game_server = nlohmann::json::parse(body, nullptr, false);
  const bool labelled = text_at(game_server, {"object_meta", "labels", drain_label}) == "true";
  if (!std::exchange(labelled_, labelled) && labelled) drain_requested_ = true;

  if (now < trust_looks_from_) return;
  const std::string state = text_at(game_server, {"status", "state"});
  if (state == "Allocated") {
    enter(now, State::allocated, state);
  } else if (state == "Ready") {
    // Also when a request to be allocated was overtaken by the one to be ready.
    enter(now, State::ready, state);
  } else if (state_ == State::unknown) {
    state_ = State::starting;
  }
}

void AgonesLifecycle::enter(Instant now, State state, std::string_view name) {
  if (std::exchange(state_, state) == state) return;
  trust_looks_from_ = now + settling_time;
  next_recount_ = now + recount_interval;
  log_.info("agones_state", {{"state", name}});
}

bool AgonesLifecycle::take_drain_request() {
  return std::exchange(drain_requested_, false);
}

}  // namespace muster::operations
