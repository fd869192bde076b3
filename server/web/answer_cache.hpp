#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <map>
#include <string>

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

namespace muster::web {

// Keeps the answers that were used last, up to a size.
class AnswerCache {
 public:
  explicit AnswerCache(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  // A failure is not kept.
  Result<Bytes> get(const std::string& key, const std::function<Result<Bytes>()>& make);
  void clear();

 private:
  struct Answer {
    std::string key;
    Bytes body;

    std::size_t bytes() const;
  };

  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::list<Answer> latest_first_;
  std::map<std::string, std::list<Answer>::iterator> by_key_;
};

}  // namespace muster::web
