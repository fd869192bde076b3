#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/bytes.hpp"
#include "protocol/limits.hpp"
#include "protocol/result.hpp"

namespace muster::frontline {

inline constexpr std::size_t max_content_file_bytes = protocol::mib;

enum class ContentKind { map, rules, mission, campaign };
inline constexpr std::array content_kinds{ContentKind::map, ContentKind::rules, ContentKind::mission,
                                          ContentKind::campaign};

struct ContentText {
  std::string origin;  // What an error calls the file.
  Bytes text;
};

// Such as "maps".
std::string_view folder_of(ContentKind kind);
// Such as "maps/duel.yaml".
std::string content_path(ContentKind kind, std::string_view name);

// The files that a match may name. A name is only ever looked up here, never on the disk.
class ContentLibrary {
 public:
  // Holds what is built into the program.
  ContentLibrary();

  // Returns the name that it goes by: the file's, in lower case and without its extension.
  Result<std::string> add_file(ContentKind kind, const std::filesystem::path& path);
  // The YAML files in the folder of each kind, if it has them.
  Result<> add_directory(const std::filesystem::path& root);
  // For a file in a missions/ or a campaigns/: all in the folder above, since it may name any of that.
  Result<> add_companions(const std::filesystem::path& file);
  void add(ContentKind kind, std::string_view name, ContentText content);

  Result<ContentText> find(ContentKind kind, std::string_view name) const;
  std::vector<std::string> names(ContentKind kind) const;
  std::vector<ContentText> all() const;

 private:
  std::map<std::string, ContentText> by_path_;
};

bool is_yaml_file_name(const std::filesystem::path& path);

}  // namespace muster::frontline
