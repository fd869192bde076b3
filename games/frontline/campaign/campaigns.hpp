#pragma once

#include <map>
#include <memory>
#include <string>

#include "games/frontline/content/library.hpp"
#include "protocol/campaigns.hpp"

namespace muster::v1 {
class Catalog;
}

namespace muster::frontline {
class BrainSource;
}

namespace muster::frontline::campaign {

// The brains may be null.
std::shared_ptr<const protocol::Campaigns> make_campaigns(std::shared_ptr<const ContentLibrary> library,
                                                          std::shared_ptr<const BrainSource> brains);

// Lists those whose files can be read, and returns the faults of the others, by name.
std::map<std::string, Error> list_campaigns(const ContentLibrary& library, muster::v1::Catalog& catalog);

}  // namespace muster::frontline::campaign
