#include "cli/campaign/chosen.hpp"

#include <utility>

#include "cli/content/lookup.hpp"
#include "protocol/text.hpp"

namespace muster::cli {

Result<ChosenCampaign> choose_campaign(const CampaignChoice& choice) {
  constexpr auto kind = frontline::ContentKind::campaign;
  frontline::ContentLibrary library;
  const auto name = name_in(library, kind, choice.campaign);
  if (!name) return pass_on(name);
  auto file = library.find(kind, *name);
  if (!file) return pass_on(file);
  return ChosenCampaign{std::move(library), lower_case(*name), std::move(*file)};
}

}  // namespace muster::cli
