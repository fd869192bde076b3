#include "sim/state/snapshot.hpp"

#include <cstring>
#include <optional>

#include "sim/scale.hpp"
#include "sim/state/field_bytes.hpp"

namespace muster::sim {
namespace {

class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }

  bool next_word_is(std::uint32_t value) const { return Cursor(*this).word() == value; }

  std::optional<std::uint32_t> word() {
    std::uint32_t value = 0;
    return take(&value, 1) ? std::optional(value) : std::nullopt;
  }

  template <class T>
  bool read(Column<T>& column) {
    const auto count = word();
    if (!count || *count > rest_.size() / sizeof(T)) return false;
    column.resize(*count);
    return column.empty() || take(column.data(), column.size());
  }

  template <class T>
  bool read(T& value) {
    return word() == 1U && take(&value, 1);
  }

 private:
  template <class T>
  bool take(T* cells, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::size_t size = count * sizeof(T);
    if (size > rest_.size()) return false;
    std::memcpy(static_cast<void*>(cells), rest_.data(), size);
    rest_.remove_prefix(size);
    return true;
  }

  std::string_view rest_;
};

}  // namespace

std::string write_snapshot(const State& state) {
  // A string that grew would be copied, and its pages touched, several times over.
  std::size_t size = sizeof(rules_version);
  fields_in_use(state, [&](std::string_view, std::string_view, const auto& field) {
    size += sizeof(std::uint32_t) + bytes_of(cells_of(field)).size();
  });
  std::string bytes;
  bytes.reserve(size);
  bytes += bytes_of(cells_of(rules_version));
  fields_in_use(state, [&](std::string_view, std::string_view, const auto& field) {
    const auto cells = cells_of(field);
    const auto count = static_cast<std::uint32_t>(cells.size());
    bytes += bytes_of(cells_of(count));
    bytes += bytes_of(cells);
  });
  return bytes;
}

tl::expected<State, std::string> read_snapshot(std::string_view bytes) {
  Cursor cursor(bytes);
  if (cursor.word() != rules_version) {
    return tl::unexpected("it is not of rules version " + std::to_string(rules_version));
  }
  State state;
  std::string fault;
  const auto read = [&](std::string_view table, std::string_view name, auto& field) {
    if (fault.empty() && !cursor.read(field)) {
      fault.append("it is cut short at ").append(table).append(".").append(name);
    }
  };
  common_tables(state, by_field(read));
  // A mission begins with a table of one row.
  if (cursor.next_word_is(1)) tables(state.mission, by_field(read));
  if (fault.empty() && !cursor.at_end()) fault = "it has bytes after its last field";
  if (!fault.empty()) return tl::unexpected(fault);
  return state;
}

}  // namespace muster::sim
