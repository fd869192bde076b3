#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "fuzz/fields.hpp"

namespace muster::fuzz {

// Changes one field, number, word or line, and borrows from the seeds. Other bytes are left to libFuzzer.
class Mutator {
 public:
  explicit Mutator(std::span<const Bytes> seeds);

  Bytes mutated(BytesView input, unsigned seed);

 private:
  // The numbers of the fields that lead to a place.
  using Path = std::vector<std::uint32_t>;

  // What the seeds have at one path.
  struct Stock {
    Fields fields;
    std::vector<std::string> lines;
  };

  void learn(BytesView bytes, Path path);
  void change(Bytes& bytes, Path path);
  void change_fields(Fields& fields, Path path);
  void change_text(Bytes& text, const Path& path);
  bool change_packed_number(Bytes& bytes);
  std::uint64_t changed(std::uint64_t number);
  Field new_field(const Path& path);
  std::string new_word(std::string_view old, std::string_view line_to_borrow_from);

  std::size_t below(std::size_t bound) { return random_() % bound; }
  bool chance(std::size_t percent) { return below(100) < percent; }
  const auto& any_of(const auto& list) { return list[below(list.size())]; }

  std::map<Path, Stock> stock_;
  std::mt19937_64 random_;
};

}  // namespace muster::fuzz
