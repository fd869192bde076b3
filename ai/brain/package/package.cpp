#include "ai/brain/package/package.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <openssl/sha.h>

#include "ai/brain/package/layout.hpp"
#include "ai/brain/package/storage.hpp"
#include "ai/brain/package/text.hpp"

namespace muster::ai::brain {
namespace {

std::string sha256_hex(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

Files::const_iterator find_in_any_case(const Files& files, std::string_view path) {
  return std::ranges::find(files, path, [](const auto& file) { return fold_case(file.first); });
}

bool is_small_square_png(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr std::string_view start = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"sv;
  if (bytes.size() < start.size() + 8 || !bytes.starts_with(start)) return false;
  const std::string_view width = bytes.substr(start.size(), 4);
  return width == bytes.substr(start.size() + 4, 4) && width > "\0\0\0\0"sv && width <= "\0\0\1\0"sv;
}

// Adds to the faults of reading what only the contents show.
std::optional<Manifest> inspect(const Files& files, Faults& faults) {
  Admission admission{faults};
  const auto missing = [&](std::string_view path, const char* why) {
    const bool refused =
        std::ranges::any_of(faults, [&](const Fault& fault) { return fold_case(fault.file) == path; });
    if (!refused) admission.refuse(path, why);
  };

  std::optional<Manifest> manifest;
  if (const auto file = find_in_any_case(files, manifest_path); file == files.end()) {
    missing(manifest_path, "every package needs this file");
  } else if (auto read = read_manifest(file->second)) {
    manifest = std::move(*read);
  } else {
    faults.insert(faults.end(), read.error().begin(), read.error().end());
  }

  for (const auto& [path, bytes] : files) {
    const std::string folded = fold_case(path);
    if (is_lua(path) && is_precompiled(bytes))
      admission.refuse(path, "precompiled Lua is refused; use the source");
    if (is_lua(path) && manifest && !folded.starts_with("lua/") && folded != manifest->entry) {
      admission.refuse(
          path, fmt::format("the only script at the top is {}; modules go under lua/", manifest->entry));
    }
    if (folded == "icon.png" && !is_small_square_png(bytes))
      admission.refuse(path, "not a square PNG of at most 256 pixels a side");
  }

  if (!manifest) return std::nullopt;
  if (!manifest->icon.empty() && find_in_any_case(files, manifest->icon) == files.end()) {
    missing(manifest->icon, "the manifest names this icon, but it is missing");
  }
  if (const auto entry = find_in_any_case(files, manifest->entry); entry == files.end()) {
    missing(manifest->entry, "the entry script is missing");
  } else {
    manifest->entry = entry->first;
  }
  return manifest;
}

}  // namespace

Package::Package(Manifest manifest, Files files) : manifest_{std::move(manifest)}, files_{std::move(files)} {
  std::string listing;
  for (const auto& [path, bytes] : files_) listing += fmt::format("{} {}\n", sha256_hex(bytes), path);
  digest_ = sha256_hex(listing);
}

tl::expected<SharedPackage, Faults> Package::assemble(std::optional<Files> files, Faults faults,
                                                      Examiner examine) {
  std::optional<Manifest> manifest = files ? inspect(*files, faults) : std::nullopt;
  if (files && examine) std::ranges::move(examine(*files), std::back_inserter(faults));
  if (!faults.empty()) return tl::unexpected{std::move(faults)};
  return SharedPackage{new Package{std::move(*manifest), std::move(*files)}};
}

tl::expected<SharedPackage, Faults> Package::open(const std::filesystem::path& path, Examiner examine) {
  Faults faults;
  std::error_code error;
  std::optional<Files> files = is_directory(path, error) ? read_folder(path, faults) : read_zip(path, faults);
  return assemble(std::move(files), std::move(faults), examine);
}

tl::expected<SharedPackage, Faults> Package::from_files(Files files) {
  Faults faults;
  Admission admission{faults};
  std::erase_if(files, [&](const auto& file) {
    return is_clutter(file.first) || !admission.admit(file.first, file.second.size());
  });
  return assemble(std::move(files), std::move(faults));
}

tl::expected<std::string, Faults> Package::pack() const {
  return write_zip(files_).map_error([&](const std::string& why) {
    return Faults{{.file = manifest_.id, .key = {}, .message = "it cannot be packed: " + why}};
  });
}

}  // namespace muster::ai::brain
