#pragma once

#include <string>

#include "cli/campaign/options.hpp"
#include "games/frontline/content/library.hpp"

namespace muster::cli {

struct ChosenCampaign {
  frontline::ContentLibrary library;
  std::string name;
  frontline::ContentText file;
};

// A file in a folder named campaigns brings the missions, rules and maps in the folders beside that.
Result<ChosenCampaign> choose_campaign(const CampaignChoice& choice);

}  // namespace muster::cli
