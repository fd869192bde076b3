#pragma once

#include <bit>
#include <utility>
#include <vector>

#include "games/frontline/records/limits.hpp"
#include "games/frontline/records/view_state.hpp"
#include "games/frontline/v1/records.pb.h"

// The changes to one table, whatever its rows.
namespace muster::frontline::records {

// For a v1::Table or v1::Events.
template <class Row>
void write_differences(auto& out, const Row& before, const Row& after) {
  const Words<Row> old_words = words_of(before);
  const Words<Row> new_words = words_of(after);
  std::uint32_t mask = 0;
  for (std::size_t word = 1; word < new_words.size(); ++word) {
    if (new_words[word] == old_words[word]) continue;
    mask |= 1U << (word - 1);
    out.add_differences(static_cast<std::int32_t>(new_words[word] - old_words[word]));
  }
  out.add_masks(mask);
}

class DifferenceReader {
 public:
  explicit DifferenceReader(const auto& message)
      : masks_(message.masks()), differences_(message.differences()) {}

  // Whether there is exactly what so many rows need. Only then may apply() be called, once for each.
  bool serves(int rows) const {
    std::int64_t needed = 0;
    for (const std::uint32_t mask : masks_) needed += std::popcount(mask);
    return masks_.size() == rows && needed == differences_.size();
  }

  template <class Row>
  void apply(Row& row) {
    Words<Row> words = words_of(row);
    for (std::uint32_t mask = masks_[next_mask_++]; mask != 0; mask &= mask - 1) {
      const auto word = static_cast<std::size_t>(std::countr_zero(mask)) + 1;
      const auto difference = static_cast<std::uint32_t>(differences_[next_difference_++]);
      // The other columns are from a later release.
      if (word < words.size()) words[word] += difference;
    }
    row = std::bit_cast<Row>(words);
  }

 private:
  const google::protobuf::RepeatedField<std::uint32_t>& masks_;
  const google::protobuf::RepeatedField<std::int32_t>& differences_;
  int next_mask_ = 0;
  int next_difference_ = 0;
};

template <class Row>
v1::Table table_changes(const std::vector<Row>& before, const std::vector<Row>& after) {
  v1::Table out;
  auto old_row = before.begin();
  std::uint32_t kept = 0;
  std::uint32_t unchanged = 0;
  Id last_added = 0;
  for (const Row& row : after) {
    for (; old_row != before.end() && old_row->id < row.id; ++old_row)
      out.add_removed(std::exchange(kept, 0));
    Row base{row.id};
    if (old_row != before.end() && old_row->id == row.id) {
      base = *old_row++;
      ++kept;
    } else {
      out.add_added(row.id - std::exchange(last_added, row.id));
    }
    if (words_of(base) == words_of(row)) {
      ++unchanged;
    } else {
      out.add_changed(std::exchange(unchanged, 0));
      write_differences(out, base, row);
    }
  }
  for (; old_row != before.end(); ++old_row) out.add_removed(std::exchange(kept, 0));
  return out;
}

template <class Row>
Result<> remove_rows(std::vector<Row>& table, const v1::Table& changes) {
  std::size_t next = 0;
  for (const std::uint32_t passed : changes.removed()) {
    if (passed >= table.size() - next) return fail("a row to remove is not there");
    next += passed;
    table[next++].id = 0;
  }
  if (next > 0) std::erase_if(table, [](const Row& row) { return row.id == 0; });
  return {};
}

template <class Row>
Result<> add_rows(std::vector<Row>& table, const v1::Table& changes) {
  if (changes.added().empty()) return {};
  if (table.size() + static_cast<std::size_t>(changes.added_size()) > max_rows<Row>)
    return fail("there are more than {} rows", max_rows<Row>);
  const auto old_rows = std::ssize(table);
  Id id = 0;
  for (const std::uint32_t step : changes.added()) {
    if (id + step <= id) return fail("new rows are out of order");
    table.push_back({id += step});
  }
  std::ranges::inplace_merge(table, table.begin() + old_rows, {}, &Row::id);
  if (std::ranges::adjacent_find(table, {}, &Row::id) != table.end())
    return fail("a new row is there already");
  return {};
}

template <class Row>
Result<> apply_changes(std::vector<Row>& table, const v1::Table& changes) {
  if (const auto removed = remove_rows(table, changes); !removed) return pass_on(removed);
  if (const auto added = add_rows(table, changes); !added) return pass_on(added);
  DifferenceReader reader(changes);
  if (!reader.serves(changes.changed_size())) return fail("the masks and differences do not match the rows");
  std::size_t next = 0;
  for (const std::uint32_t passed : changes.changed()) {
    if (passed >= table.size() - next) return fail("a row to change is not there");
    next += passed;
    reader.apply(table[next++]);
  }
  return {};
}

}  // namespace muster::frontline::records
