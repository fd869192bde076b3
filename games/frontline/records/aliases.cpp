#include "games/frontline/records/aliases.hpp"

#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

namespace muster::frontline::records {
namespace {

// A Feistel network over two halves of 16 bits, with AES for its round function and ten passes, as in FF1.
constexpr std::uint32_t passes = 10;
constexpr unsigned half_bits = 16;
constexpr std::uint32_t half_mask = 0xFFFF;

void insist(bool done) {
  if (!done) throw std::runtime_error("OpenSSL cannot make aliases");
}

}  // namespace

Aliases::Aliases(BytesView secret, Of what, std::uint32_t team) : cipher_(nullptr, EVP_CIPHER_CTX_free) {
  if (secret.empty()) return;
  Bytes purpose = fmt::format("frontline aliases {}", static_cast<char>(what));
  append_little_endian(purpose, team);
  std::array<unsigned char, 32> key{};
  insist(HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()), unsigned_data(purpose),
              purpose.size(), key.data(), nullptr) != nullptr);
  cipher_.reset(EVP_CIPHER_CTX_new());
  insist(cipher_ && EVP_EncryptInit_ex(cipher_.get(), EVP_aes_256_ecb(), nullptr, key.data(), nullptr) == 1);
}

Id Aliases::hide(std::uint32_t number) const {
  if (!cipher_ || number == 0) return number;
  // The one number that lands on zero goes round again, and takes the alias that zero has no use for.
  do {
    for (std::uint32_t pass = 0; pass < passes; ++pass)
      number = number << half_bits | (number >> half_bits ^ scramble(pass, number & half_mask));
  } while (number == 0);
  return number;
}

std::uint32_t Aliases::reveal(Id alias) const {
  if (!cipher_ || alias == 0) return alias;
  do {
    for (std::uint32_t pass = passes; pass-- > 0;)
      alias = alias >> half_bits | (alias ^ scramble(pass, alias >> half_bits)) << half_bits;
  } while (alias == 0);
  return alias;
}

std::uint32_t Aliases::scramble(std::uint32_t pass, std::uint32_t half) const {
  constexpr int block_bytes = 16;
  std::array<unsigned char, block_bytes> block{static_cast<unsigned char>(pass),
                                               static_cast<unsigned char>(half),
                                               static_cast<unsigned char>(half >> 8U)};
  int written = 0;
  insist(EVP_EncryptUpdate(cipher_.get(), block.data(), &written, block.data(), block_bytes) == 1);
  return std::uint32_t{block[0]} | std::uint32_t{block[1]} << 8U;
}

}  // namespace muster::frontline::records
