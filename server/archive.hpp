#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "replay/recovery.hpp"
#include "server/v1/sidecar.pb.h"

namespace muster::server {

// A match that an earlier run of the server did not see out.
struct Unfinished {
  v1::Sidecar sidecar;
  replay::Remains remains;
};

// Where a server keeps its matches. Safe to call from any thread, and never blocks.
class Archive {
 public:
  struct Recording {
    std::unique_ptr<replay::Sink> sink;  // Null if nothing is recorded.
    std::string file_name{};
  };

  virtual ~Archive() = default;

  // Adds the time and the release to the header.
  virtual Recording begin_replay(v1::ReplayHeader& header) = 0;
  virtual void save_report(v1::DesyncReport report) = 0;

  // For a worker to read. Empty if there is none.
  virtual std::filesystem::path replay_folder() const { return {}; }

  // Whether a match outlives the process. If not, the rest is never called, and a stop ends every match.
  virtual bool resumes() const { return false; }
  virtual std::unique_ptr<replay::Sink> continue_replay(const Unfinished& /*match*/) { return nullptr; }
  virtual void close_unplayable(const Unfinished& /*match*/) {}
  virtual void save_sidecar(const v1::Sidecar& /*sidecar*/) {}
  // It cannot be resumed as it is, and is not to be tried again.
  virtual void set_aside(const v1::Sidecar& /*sidecar*/) {}
  // It is over, and not to be resumed.
  virtual void release(const v1::Sidecar& /*sidecar*/) {}
};

}  // namespace muster::server
