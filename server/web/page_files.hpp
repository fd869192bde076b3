#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/result.hpp"
#include "server/web/responses.hpp"

namespace muster::web {

// The page: the one that is built in, or a directory's, which is read anew for each request.
class PageFiles {
 public:
  static Result<PageFiles> open(const std::optional<std::filesystem::path>& directory);

  // The path is one that parse_target() has passed. `held_tags` is the request's If-None-Match.
  Reply get(std::string_view path, std::string_view held_tags) const;

 private:
  struct BuiltIn {
    BytesView bytes;
    std::string tag;
  };

  PageFiles() = default;
  std::optional<Bytes> read_from_directory(const std::string& name) const;

  std::optional<std::filesystem::path> directory_;
  std::map<std::string_view, BuiltIn> built_in_;
};

}  // namespace muster::web
