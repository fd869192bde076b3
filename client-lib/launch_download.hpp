#pragma once

#include <optional>

#include "client-lib/content_cache.hpp"

namespace muster::client {

// Puts a launch together again from its offer, the cache, and the files that the server sends.
class LaunchDownload {
 public:
  static Result<LaunchDownload> begin(v1::LaunchOffer offer, std::optional<ContentCache> cache);

  const v1::ContentRequest& request() const { return request_; }
  // The next of the files requested. Only while it is not complete.
  Result<> receive(Bytes data);
  bool complete() const { return received_ == request_.files_size(); }
  v1::Launch take() { return std::move(*offer_.mutable_launch()); }

 private:
  LaunchDownload(v1::LaunchOffer offer, std::optional<ContentCache> cache);

  v1::LaunchOffer offer_;
  std::optional<ContentCache> cache_;
  v1::ContentRequest request_;
  int received_ = 0;
};

}  // namespace muster::client
