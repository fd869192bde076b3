#pragma once

#include <optional>
#include <string>

#include "games/frontline/content/library.hpp"

// Content that the command line names, which may be on the disk.
namespace muster::cli {

// The name as it is, or that of the file at the path, which joins the library.
Result<std::string> name_in(frontline::ContentLibrary& library, frontline::ContentKind kind,
                            const std::string& name_or_path);

// The built-in content and the folder's, which must have a subfolder for that kind.
Result<frontline::ContentLibrary> library_with(frontline::ContentKind kind,
                                               const std::optional<std::string>& folder);

}  // namespace muster::cli
