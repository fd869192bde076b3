#include "cli/content/lookup.hpp"

#include <filesystem>
#include <system_error>

#include "protocol/text.hpp"

namespace muster::cli {

Result<std::string> name_in(frontline::ContentLibrary& library, frontline::ContentKind kind,
                            const std::string& name_or_path) {
  const bool is_path =
      frontline::is_yaml_file_name(name_or_path) || name_or_path.find('/') != std::string::npos;
  if (!is_path) return name_or_path;
  return library.add_companions(name_or_path).and_then([&] { return library.add_file(kind, name_or_path); });
}

Result<frontline::ContentLibrary> library_with(frontline::ContentKind kind,
                                               const std::optional<std::string>& folder) {
  frontline::ContentLibrary library;
  if (!folder) return library;
  std::error_code ignored;
  if (!std::filesystem::is_directory(std::filesystem::path(*folder) / folder_of(kind), ignored))
    return fail("{} has no folder '{}'", printable(*folder), folder_of(kind));
  if (const auto added = library.add_directory(*folder); !added) return pass_on(added);
  return library;
}

}  // namespace muster::cli
