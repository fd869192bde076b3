#pragma once

#include <filesystem>
#include <optional>

#include "protocol/enet/address.hpp"
#include "protocol/identity.hpp"

// The server keys that a client has met: a file for each address, holding one line, "muster-pin 1
// FINGERPRINT".
namespace muster::client {

std::filesystem::path pin_path(const std::filesystem::path& data_dir,
                               const protocol::enet::HostAndPort& server);
// Nothing if there is no such file. One that cannot be read is an error, never a reason to trust anew.
Result<std::optional<protocol::Fingerprint>> read_pin(const std::filesystem::path& path);
Result<> write_pin(const std::filesystem::path& path, const protocol::Fingerprint& key);

}  // namespace muster::client
