#pragma once

#include <muster_career.h>

#include "client-lib/shelf.hpp"
#include "protocol/v1/career.pb.h"

// Careers as C structs, which live on the shelf and need the message no longer.
namespace muster::client {

const muster_career* shelve(const v1::Career& career, Shelf& shelf);
const muster_career_answer* shelve(const v1::CareerAnswer& answer, Shelf& shelf);

}  // namespace muster::client
