#include "games/frontline/content/library.hpp"

#include <initializer_list>
#include <system_error>
#include <utility>

#include "protocol/files.hpp"
#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

std::string_view noun_for(ContentKind kind) {
  constexpr std::array nouns{"map", "ruleset", "mission", "campaign"};
  return nouns.at(static_cast<std::size_t>(kind));
}

}  // namespace

std::string_view folder_of(ContentKind kind) {
  constexpr std::array folders{"maps", "rules", "missions", "campaigns"};
  return folders.at(static_cast<std::size_t>(kind));
}

std::string content_path(ContentKind kind, std::string_view name) {
  return fmt::format("{}/{}.yaml", folder_of(kind), lower_case(name));
}

bool is_yaml_file_name(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".yaml" || extension == ".yml";
}

ContentLibrary::ContentLibrary() {
  const std::initializer_list<std::pair<const char*, std::string_view>> embedded = {
#include "embedded_content.inc"
  };
  for (const auto& [path, text] : embedded) by_path_[path] = {path, Bytes(text)};
}

void ContentLibrary::add(ContentKind kind, std::string_view name, ContentText content) {
  by_path_[content_path(kind, name)] = std::move(content);
}

Result<std::string> ContentLibrary::add_file(ContentKind kind, const std::filesystem::path& path) {
  auto text = read_file(path, max_content_file_bytes);
  if (!text) return pass_on(text);
  std::string name = lower_case(path.stem().string());
  if (const auto valid = check_name("name of " + printable(path.string()), name); !valid)
    return pass_on(valid);
  add(kind, name, {path.string(), std::move(*text)});
  return name;
}

Result<> ContentLibrary::add_directory(const std::filesystem::path& root) {
  for (const ContentKind kind : content_kinds) {
    const std::filesystem::path folder = root / folder_of(kind);
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
      const bool hidden = entry.path().filename().string().starts_with('.');
      if (hidden || !is_yaml_file_name(entry.path())) continue;
      if (const auto added = add_file(kind, entry.path()); !added) return pass_on(added);
    }
    if (error && error != std::errc::no_such_file_or_directory) {
      return fail("cannot list {}: {}", folder.string(), error.message());
    }
  }
  return {};
}

Result<> ContentLibrary::add_companions(const std::filesystem::path& file) {
  std::error_code ignored;
  const std::string folder =
      std::filesystem::absolute(file, ignored).lexically_normal().parent_path().filename();
  if (folder != folder_of(ContentKind::mission) && folder != folder_of(ContentKind::campaign)) return {};
  return add_directory((file.parent_path() / "..").lexically_normal());
}

std::vector<std::string> ContentLibrary::names(ContentKind kind) const {
  std::vector<std::string> names;
  for (const auto& [path, content] : by_path_) {
    if (path.starts_with(folder_of(kind))) names.push_back(std::filesystem::path(path).stem().string());
  }
  return names;
}

std::vector<ContentText> ContentLibrary::all() const {
  std::vector<ContentText> files;
  files.reserve(by_path_.size());
  for (const auto& [path, content] : by_path_) files.push_back(content);
  return files;
}

Result<ContentText> ContentLibrary::find(ContentKind kind, std::string_view name) const {
  if (const auto found = by_path_.find(content_path(kind, name)); found != by_path_.end())
    return found->second;
  std::string known;
  for (const std::string& other : names(kind)) known.append(known.empty() ? "" : ", ").append(other);
  return fail("there is no {} named '{}'; choose from: {}", noun_for(kind),
              printable(name, protocol::max_name_bytes), known);
}

}  // namespace muster::frontline
