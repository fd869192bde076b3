#include "server/web/answer_cache.hpp"

namespace muster::web {

std::size_t AnswerCache::Answer::bytes() const {
  constexpr std::size_t bookkeeping = 256;
  return 2 * key.size() + body.size() + bookkeeping;
}

Result<Bytes> AnswerCache::get(const std::string& key, const std::function<Result<Bytes>()>& make) {
  if (const auto kept = by_key_.find(key); kept != by_key_.end()) {
    latest_first_.splice(latest_first_.begin(), latest_first_, kept->second);
    return kept->second->body;
  }
  auto body = make();
  if (!body) return body;
  latest_first_.push_front({key, *body});
  by_key_[key] = latest_first_.begin();
  bytes_ += latest_first_.front().bytes();
  for (; bytes_ > max_bytes_; latest_first_.pop_back()) {
    bytes_ -= latest_first_.back().bytes();
    by_key_.erase(latest_first_.back().key);
  }
  return body;
}

void AnswerCache::clear() {
  by_key_.clear();
  latest_first_.clear();
  bytes_ = 0;
}

}  // namespace muster::web
