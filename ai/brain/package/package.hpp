#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <tl/expected.hpp>

#include "ai/brain/package/fault.hpp"
#include "ai/brain/package/manifest.hpp"

namespace muster::ai::brain {

inline constexpr std::string_view archive_extension = ".oabrain";

// Bytes by path. A path is relative and joined with `/`.
using Files = std::map<std::string, std::string, std::less<>>;

class Package;
using SharedPackage = std::shared_ptr<const Package>;

// A brain's files, held in memory and known to keep the format's rules. It never changes, so threads can
// share it.
class Package {
 public:
  // Finds faults of its own in the files that could be read, whatever else is wrong.
  using Examiner = Faults (*)(const Files&);

  // A folder or a zip.
  static tl::expected<SharedPackage, Faults> open(const std::filesystem::path& path,
                                                  Examiner examine = nullptr);
  static tl::expected<SharedPackage, Faults> from_files(Files files);

  const Manifest& manifest() const { return manifest_; }
  const Files& files() const { return files_; }
  // The package's identity: SHA-256 over its sorted paths and their bytes, as 64 hex digits.
  const std::string& digest() const { return digest_; }

  // A `.oabrain` zip, which is the same whenever it is made of the same files.
  tl::expected<std::string, Faults> pack() const;

 private:
  Package(Manifest manifest, Files files);
  static tl::expected<SharedPackage, Faults> assemble(std::optional<Files> files, Faults faults,
                                                      Examiner examine = nullptr);

  Manifest manifest_;
  Files files_;
  std::string digest_;
};

}  // namespace muster::ai::brain
