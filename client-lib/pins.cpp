#include "client-lib/pins.hpp"

#include <system_error>

#include "protocol/files.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace muster::client {

std::filesystem::path pin_path(const std::filesystem::path& data_dir,
                               const protocol::enet::HostAndPort& server) {
  return data_dir / "servers" / fmt::format("{}_{}.pin", safe_file_name(server.host), server.port);
}

Result<std::optional<protocol::Fingerprint>> read_pin(const std::filesystem::path& path) {
  if (std::error_code error; !std::filesystem::exists(path, error) && !error) return std::nullopt;
  const auto text = read_file(path, protocol::kib);
  if (!text) return pass_on(text);
  constexpr BytesView byte_order_mark = "\xEF\xBB\xBF";
  const auto key = protocol::Fingerprint::parse(
      BytesView(*text).substr(text->starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
  if (!key) return fail("{}: {}; mend the file or remove it", path.string(), key.error().message);
  return *key;
}

Result<> write_pin(const std::filesystem::path& path, const protocol::Fingerprint& key) {
  return write_private_file(path, key.hex() + "\n", IfExists::replace);
}

}  // namespace muster::client
