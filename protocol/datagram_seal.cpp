#include "protocol/datagram_seal.hpp"

#include <cassert>

#include <openssl/evp.h>

namespace muster::protocol {
namespace {

constexpr std::size_t key_bytes = 16;
constexpr std::size_t counter_bytes = 4;
constexpr std::size_t tag_bytes = 16;
constexpr std::uint32_t replay_window = 64;

enum class Direction { decrypt = 0, encrypt = 1 };

OpensslHandle<EVP_CIPHER_CTX> keyed_cipher(BytesView secret, Direction direction) {
  assert(secret.size() == seal_secret_bytes);
  OpensslHandle<EVP_CIPHER_CTX> cipher(EVP_CIPHER_CTX_new());
  require_openssl(cipher && EVP_CipherInit_ex(cipher.get(), EVP_aes_128_gcm(), nullptr, unsigned_data(secret),
                                              nullptr, static_cast<int>(direction)) == 1);
  return cipher;
}

// Everything but the tag. The counter both varies the nonce and is the associated data.
Bytes run_cipher(EVP_CIPHER_CTX* cipher, Bytes nonce, BytesView counter, BytesView input) {
  for (std::size_t i = 0; i < counter_bytes; ++i) nonce[i] = static_cast<char>(nonce[i] ^ counter[i]);
  Bytes output(input.size(), '\0');
  int size = 0;
  constexpr int same_direction = -1;
  require_openssl(
      EVP_CipherInit_ex(cipher, nullptr, nullptr, nullptr, unsigned_data(nonce), same_direction) == 1 &&
      EVP_CipherUpdate(cipher, nullptr, &size, unsigned_data(counter), counter_bytes) == 1 &&
      (input.empty() || EVP_CipherUpdate(cipher, writable_data(output), &size, unsigned_data(input),
                                         static_cast<int>(input.size())) == 1));
  return output;
}

bool finish_cipher(EVP_CIPHER_CTX* cipher) {
  unsigned char nothing_left = 0;
  int size = 0;
  return EVP_CipherFinal_ex(cipher, &nothing_left, &size) == 1;
}

}  // namespace

Sealer::Sealer(BytesView secret, std::uint32_t first_counter)
    : cipher_(keyed_cipher(secret, Direction::encrypt)),
      iv_(secret.substr(key_bytes)),
      counter_(first_counter) {}

std::optional<Bytes> Sealer::seal(BytesView plaintext) {
  if (used_up()) return std::nullopt;
  Bytes counter;
  append_little_endian(counter, counter_++);
  const Bytes ciphertext = run_cipher(cipher_.get(), iv_, counter, plaintext);
  Bytes tag(tag_bytes, '\0');
  require_openssl(finish_cipher(cipher_.get()) &&
                  EVP_CIPHER_CTX_ctrl(cipher_.get(), EVP_CTRL_AEAD_GET_TAG, tag_bytes, tag.data()) == 1);
  return counter + ciphertext + tag;
}

Opener::Opener(BytesView secret)
    : cipher_(keyed_cipher(secret, Direction::decrypt)), iv_(secret.substr(key_bytes)) {}

tl::expected<Bytes, SealFault> Opener::open(BytesView packet) {
  if (packet.size() < seal_overhead_bytes) return tl::unexpected(SealFault::forged);
  const auto counter = read_little_endian<std::uint32_t>(packet);
  if (seen(counter)) return tl::unexpected(SealFault::replayed);

  Bytes plaintext = run_cipher(cipher_.get(), iv_, packet.substr(0, counter_bytes),
                               packet.substr(counter_bytes, packet.size() - seal_overhead_bytes));
  Bytes tag(packet.substr(packet.size() - tag_bytes));
  require_openssl(EVP_CIPHER_CTX_ctrl(cipher_.get(), EVP_CTRL_AEAD_SET_TAG, tag_bytes, tag.data()) == 1);
  if (!finish_cipher(cipher_.get())) return tl::unexpected(SealFault::forged);

  // Only now, so that a forgery cannot use up a counter.
  mark_seen(counter);
  return plaintext;
}

bool Opener::seen(std::uint32_t counter) const {
  if (counter > highest_) return false;
  const std::uint32_t age = highest_ - counter;
  return age >= replay_window || (seen_below_highest_ >> age & 1U) != 0;
}

void Opener::mark_seen(std::uint32_t counter) {
  if (counter > highest_) {
    const std::uint32_t step = counter - highest_;
    seen_below_highest_ = step < replay_window ? seen_below_highest_ << step : 0;
    highest_ = counter;
  }
  seen_below_highest_ |= std::uint64_t{1} << (highest_ - counter);
}

}  // namespace muster::protocol
