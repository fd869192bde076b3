#include "cli/campaign/chosen.hpp"

#include <filesystem>
#include <system_error>
#include <utility>

#include "cli/match_flags.hpp"
#include "protocol/text.hpp"

namespace muster::cli {

Result<frontline::ContentLibrary> library_in(const std::string& data_dir) {
  frontline::ContentLibrary library;
  if (const auto added = data_dir.empty() ? Result<>{} : library.add_directory(data_dir); !added)
    return pass_on(added);
  return library;
}

Result<ChosenCampaign> choose_campaign(const CampaignChoice& choice) {
  constexpr auto kind = frontline::ContentKind::campaign;
  auto library = library_in(choice.data_dir);
  if (!library) return pass_on(library);
  std::error_code ignored;
  const auto folder = std::filesystem::absolute(choice.campaign, ignored).lexically_normal().parent_path();
  if (frontline::is_yaml_file_name(choice.campaign) && folder.filename() == frontline::folder_of(kind)) {
    if (const auto added = library->add_directory(folder.parent_path()); !added) return pass_on(added);
  }
  const auto name = name_in(*library, kind, choice.campaign);
  if (!name) return pass_on(name);
  auto file = library->find(kind, *name);
  if (!file) return pass_on(file);
  return ChosenCampaign{std::move(*library), lower_case(*name), std::move(*file)};
}

}  // namespace muster::cli
