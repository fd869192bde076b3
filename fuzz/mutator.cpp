#include "fuzz/mutator.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <utility>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace muster::fuzz {
namespace {

constexpr std::size_t deepest_path = 10;

constexpr std::array odd_numbers{"0",          "1",
                                 "-1",         "2",
                                 "0.001",      "0.5",
                                 "31",         "32",
                                 "100",        "255",
                                 "256",        "1000",
                                 "4096",       "32767",
                                 "65536",      "-32768",
                                 "2147483647", "4294967296",
                                 "-1000",      "10000",
                                 "1000000",    "9223372036854775807",
                                 "1e99",       "-0.001"};
constexpr std::array odd_words{"", "[]", "{}", "~", "\"\"", "&a x", "*a", "true", "..", "%00", "\xFF", "nil"};

bool is_text(BytesView bytes) {
  const auto is_control = [](unsigned char letter) { return letter < ' ' && std::isspace(letter) == 0; };
  return !bytes.empty() && std::ranges::none_of(bytes, is_control);
}

bool is_in_word(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.';
}

// The first at or after the position. Empty if there is none.
std::string_view word_near(std::string_view text, std::size_t position) {
  while (position < text.size() && !is_in_word(static_cast<unsigned char>(text[position]))) ++position;
  std::size_t end = position;
  while (position > 0 && is_in_word(static_cast<unsigned char>(text[position - 1]))) --position;
  while (end < text.size() && is_in_word(static_cast<unsigned char>(text[end]))) ++end;
  return text.substr(position, end - position);
}

// With its line feed.
std::string_view line_at(std::string_view text, std::size_t position) {
  const std::size_t start = position == 0 ? 0 : text.rfind('\n', position - 1) + 1;
  return text.substr(start, std::min(text.find('\n', position), text.size() - 1) + 1 - start);
}

void change_bytes(Bytes& bytes) {
  const std::size_t size = bytes.size();
  bytes.resize(size + 64);
  bytes.resize(LLVMFuzzerMutate(writable_data(bytes), size, bytes.size()));
}

}  // namespace

Mutator::Mutator(std::span<const Bytes> seeds) {
  for (const Bytes& seed : seeds) learn(seed, {});
}

void Mutator::learn(BytesView bytes, Path path) {
  Stock& stock = stock_[path];
  const auto fields = path.size() < deepest_path ? split(bytes) : std::nullopt;
  if (!fields && is_text(bytes)) {
    for (std::size_t at = 0; at < bytes.size(); at += stock.lines.back().size())
      stock.lines.emplace_back(line_at(bytes, at));
  }
  path.emplace_back();
  for (const Field& one : fields.value_or(Fields{})) {
    stock.fields.push_back(one);
    path.back() = one.number;
    if (!one.bytes.empty()) learn(one.bytes, path);
  }
}

Bytes Mutator::mutated(BytesView input, unsigned seed) {
  random_.seed(seed);
  Fields fields = split(input).value_or(Fields{});
  change_fields(fields, {});
  return join(fields);
}

void Mutator::change(Bytes& bytes, Path path) {
  if (chance(8)) {
    change_bytes(bytes);
    return;
  }
  if (auto fields = path.size() < deepest_path ? split(bytes) : std::nullopt) {
    change_fields(*fields, std::move(path));
    bytes = join(*fields);
  } else if (is_text(bytes)) {
    change_text(bytes, path);
  } else if (chance(50) || !change_packed_number(bytes)) {
    change_bytes(bytes);
  }
}

void Mutator::change_fields(Fields& fields, Path path) {
  const auto anywhere = [&] {
    return fields.begin() + static_cast<std::ptrdiff_t>(below(fields.size() + 1));
  };
  if (fields.empty() || chance(14)) {
    fields.insert(anywhere(), new_field(path));
    return;
  }
  // A large field has more in it to change, but must not crowd out the small ones.
  std::vector<std::size_t> weights;
  for (const Field& one : fields) {
    const std::size_t digits = std::bit_width(one.bytes.size());
    weights.push_back(4 + (digits * digits));
  }
  const auto chosen = fields.begin() + std::discrete_distribution(weights.begin(), weights.end())(random_);
  if (chance(14)) {
    const Field copy = *chosen;  // NOLINT(performance-unnecessary-copy-initialization): it may be erased.
    const std::size_t choice = below(8);
    if (choice < 5) fields.erase(chosen);
    if (choice >= 3)
      fields.insert(anywhere(), choice == 7 && copy.bytes.size() < 100 ? 1 + below(70) : 1, copy);
  } else if (chosen->wire == Field::Wire::bytes) {
    path.push_back(chosen->number);
    change(chosen->bytes, std::move(path));
  } else {
    chosen->value = changed(chosen->value);
  }
}

Field Mutator::new_field(const Path& path) {
  const auto stock = stock_.find(path);
  if (stock != stock_.end() && !stock->second.fields.empty() && chance(65))
    return any_of(stock->second.fields);
  const auto number = static_cast<std::uint32_t>(1 + below(chance(70) ? 12 : 28));
  if (chance(55)) return {number, Field::Wire::varint, changed(1)};
  return {number, Field::Wire::bytes, 0, chance(50) ? Bytes() : field(1, changed(0))};
}

std::uint64_t Mutator::changed(std::uint64_t number) {
  switch (below(8)) {
    case 0: return number + below(7) - 3;
    case 1: return below(4);
    case 2: return below(40);
    case 3: return below(600);
    case 4: return number ^ (std::uint64_t{1} << below(32));
    case 5: return (std::uint64_t{1} << (8 << below(3))) - 1 - below(3);
    case 6: return (std::uint64_t{1} << (chance(50) ? 31 : below(64))) - below(3);
    default: return random_() >> below(64);
  }
}

bool Mutator::change_packed_number(Bytes& bytes) {
  if (bytes.empty()) return false;
  std::size_t start = below(bytes.size());
  while (start > 0 && static_cast<unsigned char>(bytes[start - 1]) >= 0x80) --start;
  BytesView rest = BytesView(bytes).substr(start);
  const auto number = take_varint(rest);
  if (!number) return false;
  Bytes replacement;
  append_varint(replacement, changed(*number));
  bytes.replace(start, bytes.size() - rest.size() - start, replacement);
  return true;
}

std::string Mutator::new_word(std::string_view old, std::string_view line_to_borrow_from) {
  const bool is_number = !old.empty() && std::isdigit(static_cast<unsigned char>(old.back())) != 0;
  if (is_number && chance(90)) return chance(70) ? any_of(odd_numbers) : std::to_string(below(5000));
  if (chance(15)) return any_of(odd_words);
  return std::string(word_near(line_to_borrow_from, below(line_to_borrow_from.size())));
}

void Mutator::change_text(Bytes& text, const Path& path) {
  const auto stock = stock_.find(path);
  const std::string borrowed = stock != stock_.end() && !stock->second.lines.empty() && chance(60)
                                   ? any_of(stock->second.lines)
                                   : std::string(line_at(text, below(text.size())));
  const auto replace = [&](std::string_view part, const std::string& with) {
    text.replace(static_cast<std::size_t>(part.data() - text.data()), part.size(), with);
  };
  std::size_t position = below(text.size());
  if (chance(25)) {
    const std::string_view line = line_at(text, position);
    replace(line, (chance(65) ? borrowed : "") + std::string(chance(50) ? line : ""));
    return;
  }
  // A changed number is the likeliest to be accepted, and so to reach the code behind the reader.
  if (const std::size_t digit = text.find_first_of("0123456789", position);
      digit != Bytes::npos && chance(60))
    position = digit;
  const std::string_view word = word_near(text, position);
  replace(word, new_word(word, borrowed));
}

}  // namespace muster::fuzz
