#pragma once

#include <memory>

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

// Those whose files can be read.
void list_campaigns(const ContentLibrary& library, muster::v1::Catalog& catalog);

}  // namespace muster::frontline::campaign
