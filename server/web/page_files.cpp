#include "server/web/page_files.hpp"

#include <system_error>

#include "protocol/content.hpp"
#include "protocol/files.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "server/web/embedded_page.hpp"

namespace muster::web {
namespace {

constexpr std::size_t max_page_file_bytes = 32 * protocol::mib;

std::string content_type_of(const std::filesystem::path& name) {
  static const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".txt", "text/plain; charset=utf-8"},
                                                        {".json", json_type},
                                                        {".map", json_type},
                                                        {".svg", "image/svg+xml"},
                                                        {".png", "image/png"},
                                                        {".ico", "image/x-icon"},
                                                        {".woff2", "font/woff2"}};
  const auto found = types.find(name.extension().string());
  return found == types.end() ? "application/octet-stream" : found->second;
}

std::string entity_tag_of(BytesView bytes) {
  return fmt::format("\"{}\"", to_hex(protocol::digest_of(bytes).substr(0, 12)));
}

Reply page_reply(const std::string& name, BytesView bytes, const std::string& tag,
                 std::string_view held_tags) {
  Reply reply{{.content_type = content_type_of(name)}, {{"ETag", tag}}};
  // Among others, or marked as weak by a proxy that compresses.
  if (held_tags.find(tag) != std::string_view::npos) {
    reply.response.status = static_cast<unsigned>(Status::not_modified);
  } else {
    reply.response.body = bytes;
  }
  return reply;
}

}  // namespace

Result<PageFiles> PageFiles::open(const std::optional<std::filesystem::path>& directory) {
  PageFiles page;
  if (!directory) {
    for (const auto& [name, bytes] : embedded_page()) page.built_in_[name] = {bytes, entity_tag_of(bytes)};
    return page;
  }
  if (std::error_code absent; !std::filesystem::is_directory(*directory, absent))
    return fail("{} is not a directory; name the one that the page was built into", directory->string());
  page.directory_ = directory;
  return page;
}

Reply PageFiles::get(std::string_view path, std::string_view held_tags) const {
  const std::string name(path == "/" ? "index.html" : path.substr(1));
  if (const auto found = built_in_.find(name); found != built_in_.end())
    return page_reply(name, found->second.bytes, found->second.tag, held_tags);
  if (const auto bytes = read_from_directory(name))
    return page_reply(name, *bytes, entity_tag_of(*bytes), held_tags);
  return {failure(Status::not_found, "the page has no such file")};
}

std::optional<Bytes> PageFiles::read_from_directory(const std::string& name) const {
  if (!directory_) return std::nullopt;
  std::error_code absent;
  const std::filesystem::path path = std::filesystem::canonical(*directory_, absent) / name;
  // The two differ if a link is on the way.
  if (absent || std::filesystem::canonical(path, absent) != path ||
      !std::filesystem::is_regular_file(path, absent))
    return std::nullopt;
  auto bytes = read_file(path, max_page_file_bytes);
  return bytes ? std::optional(std::move(*bytes)) : std::nullopt;
}

}  // namespace muster::web
