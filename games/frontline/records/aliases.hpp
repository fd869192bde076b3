#pragma once

#include <cstdint>
#include <memory>

#include "games/frontline/records/rows.hpp"
#include "protocol/bytes.hpp"

struct evp_cipher_ctx_st;

namespace muster::frontline::records {

// A secret shuffle of all 32-bit numbers but zero, which stays itself. Without a secret it shuffles nothing.
class Aliases {
 public:
  enum class Of : char { units = 'u', wrecks = 'w' };

  Aliases(BytesView secret, Of what, std::uint32_t team);

  Id hide(std::uint32_t number) const;
  std::uint32_t reveal(Id alias) const;

 private:
  std::uint32_t scramble(std::uint32_t pass, std::uint32_t half) const;

  std::unique_ptr<evp_cipher_ctx_st, void (*)(evp_cipher_ctx_st*)> cipher_;
};

}  // namespace muster::frontline::records
