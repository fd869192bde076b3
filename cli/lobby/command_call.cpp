#include "cli/lobby/command_call.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "protocol/text.hpp"

namespace muster::cli {

CommandCall::CommandCall(muster_client* client, std::string_view words, std::string usage)
    : client_(client), words_(trim(words)), usage_(std::move(usage)) {}

std::string CommandCall::word() {
  const std::size_t end = std::min(words_.find_first_of(" \t"), words_.size());
  return std::string(std::exchange(words_, trim(words_.substr(end))).substr(0, end));
}

std::string CommandCall::rest() {
  return std::string(std::exchange(words_, {}));
}

Result<std::int32_t> CommandCall::number() {
  const auto parsed = parse_number<std::uint32_t>(word());
  if (!parsed || std::cmp_greater(*parsed, std::numeric_limits<std::int32_t>::max())) return misused();
  return static_cast<std::int32_t>(*parsed);
}

Result<const muster_member*> CommandCall::member() {
  const std::string who = rest();
  if (who.empty()) return misused();
  const std::span members(room().members, room().member_count);
  // The number comes first, or somebody could hide behind the name "#2".
  const auto id =
      who.starts_with('#') ? parse_number<std::uint32_t>(std::string_view(who).substr(1)) : std::nullopt;
  const auto is_meant = [&](const muster_member* each) {
    return id ? each->id == *id : lower_case(each->name) == lower_case(who);
  };
  const auto meant = std::ranges::count_if(members, is_meant);
  if (meant == 0) return fail("nobody here is '{}'", printable(who, 80));
  if (meant > 1) return fail("{} people here are '{}'; give the #number", meant, printable(who, 80));
  return *std::ranges::find_if(members, is_meant);
}

tl::unexpected<Error> CommandCall::misused() const {
  return fail("expected {}", usage_);
}

Result<> CommandCall::checked(muster_status status) const {
  if (status != MUSTER_OK) return fail("{}", muster_client_error(client_));
  return {};
}

}  // namespace muster::cli
