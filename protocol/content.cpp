#include "protocol/content.hpp"

#include <utility>

#include <openssl/sha.h>

namespace muster::protocol {

static_assert(digest_bytes == SHA256_DIGEST_LENGTH);

Bytes digest_of(BytesView data) {
  Bytes digest(digest_bytes, '\0');
  SHA256(unsigned_data(data), data.size(), writable_data(digest));
  return digest;
}

bool is_as_listed(BytesView data, const v1::LaunchOffer::File& listed) {
  return data.size() == listed.size() && digest_of(data) == listed.sha256();
}

PackedLaunch pack_launch(v1::Launch launch, Checksum at_tick_0) {
  PackedLaunch packed;
  v1::Bulk offer;
  for (const v1::ContentFile& file : launch.content()) {
    v1::LaunchOffer::File& listed = *offer.mutable_offer()->add_files();
    listed.set_path(file.path());
    listed.set_size(file.data().size());
    listed.set_sha256(digest_of(file.data()));
    v1::Bulk content;
    content.mutable_content()->set_data(file.data());
    packed.files.push_back(pack(content));
  }
  launch.clear_content();
  *offer.mutable_offer()->mutable_launch() = std::move(launch);
  offer.mutable_offer()->set_checksum(raw(at_tick_0));
  packed.offer = pack(offer);
  offer.mutable_offer()->clear_checksum();
  offer.mutable_offer()->mutable_launch()->mutable_settings()->clear_seed();
  packed.offer_under_fog = pack(offer);
  return packed;
}

}  // namespace muster::protocol
