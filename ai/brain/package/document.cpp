#include "ai/brain/package/document.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "ai/brain/package/manifest.hpp"
#include "ai/brain/package/text.hpp"

namespace muster::ai::brain {
namespace {

constexpr std::size_t deepest_document = 16;
constexpr std::size_t most_document_values = 16'384;
constexpr std::size_t longest_key = 100;

// Built from the parser's events, since its own tree follows aliases and knows no limits.
// NOLINTBEGIN(readability-identifier-naming): the names are yaml-cpp's.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(Faults& faults) { root_.faults = &faults; }

  Field take() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(started_, true))
      throw YAML::ParserException{mark, "the file must hold one mapping and no more"};
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    add(mark, Field::Kind::empty, {});
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    throw YAML::ParserException{mark, "aliases are not allowed"};
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t /*anchor*/,
                const std::string& value) override {
    add(mark, tag == "?" ? Field::Kind::plain : Field::Kind::quoted, value);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                       YAML::EmitterStyle::value /*style*/) override {
    add(mark, Field::Kind::list, {});
  }
  void OnSequenceEnd() override { open_.pop_back(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {
    add(mark, Field::Kind::mapping, {});
  }
  void OnMapEnd() override { open_.pop_back(); }

 private:
  void add(const YAML::Mark& mark, Field::Kind kind, const std::string& scalar) {
    if (++values_ > most_document_values || open_.size() > deepest_document) {
      throw YAML::ParserException{mark, fmt::format("over {} values, or nested over {} deep",
                                                    most_document_values, deepest_document)};
    }
    const bool container = kind == Field::Kind::list || kind == Field::Kind::mapping;
    Field* field = &root_;
    if (!open_.empty()) {
      Field& parent = *open_.back();
      if (parent.kind == Field::Kind::mapping && !std::exchange(awaiting_value_, false)) {
        if (container || scalar.size() > longest_key)
          throw YAML::ParserException{mark, "a key must be a word"};
        add_key(parent, mark, scalar);
        return;
      }
      if (parent.kind == Field::Kind::list)
        add_child(parent, mark, fmt::format("{}[{}]", parent.path, parent.children.size()));
      field = &parent.children.back();
    }
    field->kind = kind;
    field->scalar = scalar;
    if (container) open_.push_back(field);
  }

  void add_key(Field& parent, const YAML::Mark& mark, const std::string& key) {
    const bool repeated = parent.find(key) != nullptr;
    Field& field = add_child(parent, mark, parent.path.empty() ? key : parent.path + '.' + key);
    field.name = key;
    if (repeated) field.complain("is given twice");
    awaiting_value_ = true;
  }

  static Field& add_child(Field& parent, const YAML::Mark& mark, std::string path) {
    Field& child = parent.children.emplace_back();
    child.path = std::move(path);
    child.line = mark.line + 1;
    child.faults = parent.faults;
    return child;
  }

  Field root_;
  std::vector<Field*> open_;
  std::size_t values_ = 0;
  bool started_ = false;
  bool awaiting_value_ = false;
};
// NOLINTEND(readability-identifier-naming)

std::string checked_text(const Field& field, std::string_view text, std::size_t most_bytes, bool many_lines) {
  const auto sound = [&](std::string_view line) { return one_line(line, most_bytes) == line; };
  if (!field.is_scalar() || text.empty() || text.size() > most_bytes) {
    field.complain(fmt::format("must be text of 1 to {} bytes", most_bytes));
  } else if (many_lines ? !std::ranges::all_of(split(text, '\n'), sound) : !sound(text)) {
    field.complain("must be UTF-8 without control characters");
  } else {
    return std::string{text};
  }
  return {};
}

}  // namespace

void Field::complain(std::string message) const {
  faults->push_back({std::string{manifest_path}, line, path, std::move(message)});
}

std::string Field::text(std::size_t most_bytes) const {
  return checked_text(*this, scalar, most_bytes, false);
}

std::string Field::paragraphs() const {
  return checked_text(*this, trimmed(scalar), 2000, true);
}

std::string Field::kebab(std::size_t most_bytes) const {
  if (scalar.size() <= most_bytes && is_kebab(scalar)) return scalar;
  complain(fmt::format("must be lower-case words joined by hyphens, such as night-raid, of at most {} bytes",
                       most_bytes));
  return {};
}

bool Field::flag() const {
  const std::string word = fold_case(scalar);
  if (kind != Kind::plain || (word != "true" && word != "false"))
    complain("must be true or false, without quotes");
  return word == "true";
}

std::span<const Field> Field::list(std::size_t least, std::size_t most) const {
  if (kind == Kind::list && children.size() >= least && children.size() <= most) return children;
  complain(least == most ? fmt::format("must be a list of {}", most)
                         : fmt::format("must be a list of {} to {}", least, most));
  return {};
}

std::span<const Field> Field::entries(std::size_t most) const {
  if (kind == Kind::mapping && children.size() <= most) return children;
  complain(fmt::format("must be a mapping with at most {} keys", most));
  return {};
}

bool Field::has_only(std::initializer_list<std::string_view> keys) const {
  if (kind != Kind::mapping) {
    complain(fmt::format("must be a mapping, whose keys are {}", fmt::join(keys, ", ")));
    return false;
  }
  for (const Field& child : children) {
    if (std::ranges::count(keys, child.name) > 0) continue;
    child.complain(child.path == "networks"
                       ? "neural networks are not supported"
                       : fmt::format("is not a key; here there are {}", fmt::join(keys, ", ")));
  }
  return true;
}

const Field* Field::find(std::string_view key) const {
  const auto found = std::ranges::find(children, key, &Field::name);
  return found == children.end() ? nullptr : &*found;
}

const Field* Field::need(std::string_view key) const {
  const Field* found = find(key);
  if (!found)
    faults->push_back({std::string{manifest_path}, line,
                       fmt::format("{}{}{}", path, path.empty() ? "" : ".", key), "is missing"});
  return found;
}

bool is_kebab(std::string_view text) {
  return std::ranges::all_of(split(text, '-'),
                             [](std::string_view word) { return made_of(word, lower_case_and_digits); });
}

std::optional<Field> parse_document(std::string_view yaml, Faults& faults) {
  TreeBuilder builder{faults};
  try {
    std::istringstream stream{std::string{yaml}};
    YAML::Parser parser{stream};
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    faults.push_back(
        {std::string{manifest_path}, std::max(error.mark.line, 0) + 1, {}, "unreadable YAML: " + error.msg});
    return std::nullopt;
  }
  return builder.take();
}

}  // namespace muster::ai::brain
