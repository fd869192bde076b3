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

// The built-in content and the directory's, if one is named.
Result<frontline::ContentLibrary> library_in(const std::string& data_dir);
// A file in a folder named campaigns brings the missions, rules and maps in the folders beside that.
Result<ChosenCampaign> choose_campaign(const CampaignChoice& choice);

}  // namespace muster::cli
