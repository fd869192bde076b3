#pragma once

namespace muster::operations {

// Hands the heap's free pages back to the system. glibc keeps them, so that a server would stay as large as
// at its busiest moment. It takes some milliseconds: keep it off the network thread.
void release_free_memory();

}  // namespace muster::operations
