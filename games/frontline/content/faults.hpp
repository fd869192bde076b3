#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/result.hpp"

namespace muster::frontline {

struct Fault {
  std::string file;
  int line = 0;     // From 1; 0 if the fault is the whole file's.
  std::string key;  // Such as "units.tank.cost.metal". It may be empty.
  std::string message;

  // "file:line: key: message"
  std::string text() const;

  friend bool operator<(const Fault& a, const Fault& b);
};

// What is wrong with some content, in order of file and line, and each only once.
class Faults {
 public:
  static constexpr std::size_t most = 200;

  // Past the limit, it is dropped.
  void add(const Fault& fault);

  bool empty() const { return all_.empty(); }
  bool full() const { return all_.size() == most; }
  const std::set<Fault>& all() const { return all_; }
  // Fails with a line for each.
  Result<> verdict() const;

 private:
  std::set<Fault> all_;
};

// "did you mean 'x'?" if one of the names is a slip of the finger away, or else a list of them.
std::string suggestion(std::string_view written, const std::vector<std::string>& names);

}  // namespace muster::frontline
