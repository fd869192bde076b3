#include "client-lib/launch_download.hpp"

#include <cassert>
#include <utility>

#include "protocol/text.hpp"

namespace muster::client {

Result<LaunchDownload> LaunchDownload::begin(v1::LaunchOffer offer, std::optional<ContentCache> cache) {
  if (static_cast<std::size_t>(offer.files_size()) > protocol::max_content_files) {
    return fail("a launch is over the limit of {} files", protocol::max_content_files);
  }
  if (!offer.launch().content().empty()) return fail("a launch carries content that it does not list");
  std::uint64_t bytes_left = protocol::max_content_bytes;
  for (const v1::LaunchOffer::File& listed : offer.files()) {
    if (listed.sha256().size() != protocol::digest_bytes) {
      return fail("a launch lists {} without a SHA-256", printable(listed.path()));
    }
    if (listed.size() > bytes_left) {
      return fail("a launch's content is over the limit of {} bytes", protocol::max_content_bytes);
    }
    bytes_left -= listed.size();
  }
  return LaunchDownload(std::move(offer), std::move(cache));
}

LaunchDownload::LaunchDownload(v1::LaunchOffer offer, std::optional<ContentCache> cache)
    : offer_(std::move(offer)), cache_(std::move(cache)) {
  for (int index = 0; index < offer_.files_size(); ++index) {
    const v1::LaunchOffer::File& listed = offer_.files(index);
    v1::ContentFile& file = *offer_.mutable_launch()->add_content();
    file.set_path(listed.path());
    if (auto kept = cache_ ? cache_->find(listed) : std::nullopt) {
      file.set_data(std::move(*kept));
    } else {
      request_.add_files(static_cast<std::uint32_t>(index));
    }
  }
}

Result<> LaunchDownload::receive(Bytes data) {
  assert(!complete());
  const auto index = static_cast<int>(request_.files(received_));
  const v1::LaunchOffer::File& listed = offer_.files(index);
  if (!protocol::is_as_listed(data, listed)) {
    return fail("{} does not have the size and digest that the launch lists", printable(listed.path()));
  }
  if (cache_) cache_->keep(data);
  offer_.mutable_launch()->mutable_content(index)->set_data(std::move(data));
  ++received_;
  return {};
}

}  // namespace muster::client
