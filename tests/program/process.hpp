#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>
#include <sys/types.h>

#include "tests/support/scratch_directory.hpp"

namespace muster::test {

using Words = std::vector<std::string>;
using Json = nlohmann::json;

// Polls. Only a hang reaches its limit, and then it throws, which ends the test.
void wait_until(const std::function<bool()>& done, const std::function<std::string()>& describe);

// A child with its output in files, and an input that stays open. It is killed if it outlives the object, or
// the test.
class Process {
 public:
  explicit Process(Words arguments, const std::string& program = MUSTER_PROGRAM);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void type(const std::string& text) const;
  void close_input() const;
  void signal(int number) const;
  // The exit status, or 128 and the signal.
  int wait();
  // Until either stream has the text.
  void wait_for(const std::string& text);

  std::string out() const { return streams_.read("out"); }
  std::string err() const { return streams_.read("err"); }
  // Waits, expects the status, and parses the last line of standard output.
  Json result(int expected_status = 0);

 private:
  bool exited();

  ScratchDirectory streams_;
  int input_ = -1;
  pid_t id_ = -1;
  std::optional<int> status_;
};

// Runs `muster` with --json to its end.
Json run_json(Words arguments, int expected_status = 0);

// The same, and returns its error.
std::string error_from(Words arguments, int expected_status = 1);

// Whether a server on that directory has a match to resume. A sidecar that is still being written is not one.
bool has_sidecar(const std::string& data_dir);

Words operator+(Words first, const Words& second);

}  // namespace muster::test
