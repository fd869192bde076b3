#include "protocol/enet/connect_gate.hpp"

#include <cstring>

#include <openssl/hmac.h>

#include "protocol/identity.hpp"

namespace muster::protocol::enet {
namespace {

// No ENet datagram begins so: it would be a compressed one that names no slot.
constexpr BytesView challenge_prefix = "\xFF\xFF\xFF\xFFmck1";
constexpr std::chrono::seconds cookie_period{30};

}  // namespace

ConnectGate::ConnectGate(Rate proven)
    : secret_(random_bytes(32)),
      trusted_(proven.per_second < trusted_rate.per_second ? proven : trusted_rate),
      proven_(proven) {}

ConnectGate::Verdict ConnectGate::judge(Instant now, Address from, ConnectRequest request) {
  const bool proven = request.cookie != 0 && (request.cookie == cookie(now, from) ||
                                              request.cookie == cookie(now - cookie_period, from));
  if (proven) return proven_.take(now) ? Verdict::admit : Verdict::drop;
  return trusted_.take(now) ? Verdict::admit : Verdict::challenge;
}

Bytes ConnectGate::challenge(Instant now, Address from, ConnectRequest request) const {
  Bytes datagram(challenge_prefix);
  datagram += view_of(&request.id, sizeof request.id);
  append_little_endian(datagram, cookie(now, from));
  return datagram;
}

std::uint32_t ConnectGate::cookie(Instant when, Address from) const {
  Bytes subject;
  append_little_endian(subject, static_cast<std::uint64_t>(when.time_since_epoch() / cookie_period));
  append_little_endian(subject, from.host);
  append_little_endian(subject, from.port);
  Bytes digest(EVP_MAX_MD_SIZE, '\0');
  require_openssl(HMAC(EVP_sha256(), secret_.data(), static_cast<int>(secret_.size()), unsigned_data(subject),
                       subject.size(), writable_data(digest), nullptr) != nullptr);
  return read_little_endian<std::uint32_t>(digest) | 1U;  // Zero means no cookie.
}

std::optional<ConnectRequest> read_challenge(BytesView datagram) {
  ConnectRequest request;
  constexpr std::size_t cookie_at = challenge_prefix.size() + sizeof request.id;
  if (datagram.size() != cookie_at + sizeof request.cookie || !datagram.starts_with(challenge_prefix)) {
    return std::nullopt;
  }
  std::memcpy(&request.id, &datagram[challenge_prefix.size()], sizeof request.id);
  request.cookie = read_little_endian<std::uint32_t>(datagram, cookie_at);
  return request;
}

}  // namespace muster::protocol::enet
