#include "cli/match/local_brains.hpp"

#include <filesystem>
#include <system_error>

#include "games/frontline/seats/brain_library.hpp"

namespace muster::cli {

LocalBrains::LocalBrains(std::string data_dir)
    : data_dir_(std::move(data_dir)), library_(std::make_shared<frontline::BrainLibrary>()) {}

Result<std::string> LocalBrains::admit(std::string_view player) {
  if (!frontline::names_a_brain(player)) return std::string(player);
  auto spec = frontline::parse_brain(player);
  if (!spec) return pass_on(spec);
  if (!data_dir_.empty())
    left_out_ = library_->add_directory(std::filesystem::path(std::exchange(data_dir_, {})) / "brains");
  auto name = admit_package(spec->name);
  if (!name) return name;
  spec->name = std::move(*name);
  if (const auto offered = library_->choose(*spec, {}); !offered) return pass_on(offered);
  return spec->text();
}

Result<std::optional<std::string>> LocalBrains::admit_if_given(const std::optional<std::string>& player) {
  if (!player) return std::nullopt;
  return admit(*player);
}

Result<std::string> LocalBrains::admit_package(const std::string& name_or_path) {
  const auto known = library_->find(name_or_path);
  if (known) return name_or_path;
  std::error_code ignored;
  if (name_or_path.find('/') != std::string::npos || name_or_path.ends_with(ai::brain::archive_extension) ||
      std::filesystem::exists(name_or_path, ignored)) {
    return library_->add_path(name_or_path);
  }
  // One of those may be the one that is meant.
  Error error = known.error();
  for (const Error& broken : left_out_) error.message += '\n' + broken.message;
  return tl::unexpected(std::move(error));
}

std::string as_brain(std::string_view package) {
  return (frontline::names_a_brain(package) ? "" : "brain:") + std::string(package);
}

}  // namespace muster::cli
