#include "client-lib/pins.hpp"

#include <system_error>

#include "protocol/files.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace muster::client {
namespace {

// Every version begins with these two words. In the first, the fingerprint follows on the same line.
constexpr std::string_view pin_format = "muster-pin ";
constexpr std::uint32_t pin_version = 1;

// People may have opened the file in an editor.
Result<protocol::Fingerprint> parse_pin(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const std::string_view rest = text.starts_with(pin_format) ? text.substr(pin_format.size()) : "";
  const std::string_view number = rest.substr(0, rest.find_first_of(" \r\n"));
  const std::uint32_t version = parse_number<std::uint32_t>(number).value_or(0);
  if (version == 0)
    return fail("it does not begin with '{}{}'; mend the file or remove it", pin_format, pin_version);
  if (version > pin_version)
    return fail("it has format {}, and this release reads up to {}; use a later release", version,
                pin_version);
  auto key = protocol::Fingerprint::parse(rest.substr(number.size()));
  if (!key) return fail("{}; mend the file or remove it", key.error().message);
  return key;
}

}  // namespace

std::filesystem::path pin_path(const std::filesystem::path& data_dir,
                               const protocol::enet::HostAndPort& server) {
  return data_dir / "servers" / fmt::format("{}_{}.pin", safe_file_name(server.host), server.port);
}

Result<std::optional<protocol::Fingerprint>> read_pin(const std::filesystem::path& path) {
  if (std::error_code error; !std::filesystem::exists(path, error) && !error) return std::nullopt;
  const auto text = read_file(path, protocol::kib);
  if (!text) return pass_on(text);
  const auto key = parse_pin(*text);
  if (!key) return fail("{}: {}", path.string(), key.error().message);
  return *key;
}

Result<> write_pin(const std::filesystem::path& path, const protocol::Fingerprint& key) {
  return write_private_file(path, fmt::format("{}{} {}\n", pin_format, pin_version, key.hex()),
                            IfExists::replace);
}

}  // namespace muster::client
