#include "games/frontline/content/yaml_section.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include "protocol/text.hpp"

namespace muster::frontline {

class Faults {
 public:
  explicit Faults(std::string origin) : origin_(std::move(origin)) {}

  void add(int line, std::string_view key, std::string_view what) {
    if (full()) return;
    const std::string text = key.empty() ? std::string(what) : fmt::format("{}: {}", key, what);
    by_line_.emplace(line, printable(fmt::format("{}:{}: {}", origin_, line, text), 400));
  }

  bool empty() const { return by_line_.empty(); }
  bool full() const { return by_line_.size() == max_faults; }

  Result<> verdict() const {
    if (empty()) return {};
    std::string report;
    for (const auto& [line, text] : by_line_) report.append(report.empty() ? "" : "\n").append(text);
    if (full()) report += fmt::format("\n{}: stopped after {} faults", origin_, max_faults);
    return tl::unexpected(Error{report});
  }

 private:
  static constexpr std::size_t max_faults = 50;

  std::string origin_;
  std::multimap<int, std::string> by_line_;
};

namespace {

constexpr std::int32_t content_format = 1;

int line_of(const YAML::Mark& mark) {
  return std::max(mark.line, 0) + 1;
}

// YAML ends a line at a lone CR too, and yaml-cpp does not. UTF-16, told by its zeros, is left as it is.
std::string with_line_feeds(std::string text) {
  if (text.find('\0') != std::string::npos) return text;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

// Calls visit(number, line without its comment) for each line that holds more than a comment.
void for_each_line(std::string_view text, auto&& visit) {
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::string_view content = line.substr(0, line.find('#'));
    if (!trim(content).empty()) visit(number, content);
  }
}

// The parser trips over tabs and no-break spaces a line or two late, and names neither.
void explain_syntax_error(Faults& faults, std::string_view text, const YAML::Exception& error) {
  const int noticed_at = line_of(error.mark);
  faults.add(noticed_at, "", "is not valid YAML: " + error.msg);
  for_each_line(text, [&](int number, std::string_view line) {
    if (number > noticed_at) return;
    if (line.find("\u00A0") != std::string_view::npos) {
      faults.add(number, "", "holds a no-break space; type a plain one");
    } else if (line[line.find_first_not_of(' ')] == '\t') {
      faults.add(number, "", "is indented with a tab; use spaces");
    }
  });
}

// YAML::Load() passes over later documents in silence, and YAML::LoadAll() never returns from a stray comma.
void refuse_later_documents(Faults& faults, std::string_view text, int first_line) {
  bool after_marker = false;
  for_each_line(text, [&](int number, std::string_view line) {
    const bool marker = number > first_line && line.starts_with("---") && trim(line) == "---";
    if (after_marker && !marker)
      faults.add(number, "", "begins a second document; remove the '---' above it");
    after_marker = marker;
  });
}

std::optional<Decimal> parse_decimal(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
  if (fraction.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  const auto whole =
      point == 0 && !fraction.empty() ? 0U : parse_number<std::uint32_t>(text.substr(0, point));
  if (!whole) return std::nullopt;

  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
  for (const char digit : fraction.substr(0, 9)) {
    numerator = numerator * 10 + (digit - '0');
    denominator *= 10;
  }
  const std::int64_t raw =
      Decimal::whole(*whole).raw + (numerator * Decimal::one + denominator / 2) / denominator;
  return Decimal{negative ? -raw : raw};
}

std::string quoted(const YAML::Node& node) {
  if (node.IsScalar()) return fmt::format("'{}'", printable(node.Scalar(), 40));
  return node.IsNull() ? "nothing" : "a list or mapping";
}

}  // namespace

Result<> Section::read_file(const ContentText& file, Keys known,
                            const std::function<void(const Section&)>& read) {
  if (file.text.size() > max_content_file_bytes) {
    return fail("{} is over the limit of {} bytes", printable(file.origin), max_content_file_bytes);
  }
  Faults faults(file.origin);
  const std::string text = with_line_feeds(file.text);
  try {
    const auto document = std::make_shared<YAML::Node>(YAML::Load(text));
    refuse_later_documents(faults, text, line_of(document->Mark()));
    const Section top(faults, {document, 1}, "", known);
    if (const std::int32_t format = top.integer("format", {1, 1000}); format != content_format) {
      // The other faults would only mislead.
      return fail("{} is in format {}, and this release reads format {}; upgrade Muster",
                  printable(file.origin), format, content_format);
    }
    read(top);
  } catch (const YAML::DeepRecursion& error) {
    faults.add(line_of(error.mark), "", "is nested too deeply");
  } catch (const YAML::Exception& error) {
    explain_syntax_error(faults, text, error);
  }
  return faults.verdict();
}

Section::Section(Faults& faults, const Value& value, std::string path, std::optional<Keys> known)
    : faults_(&faults), path_(std::move(path)), line_(value.line) {
  if (!value.node) return;
  is_mapping_ = value.node->IsMap();
  if (!is_mapping_) {
    faults.add(line_, path_, "expected lines of 'key: value', found " + quoted(*value.node));
    return;
  }
  for (const auto& entry : *value.node) {
    // Aliases can make a small file very large, so the walk stops when it has enough to say.
    if (faults.full()) return;
    const std::string key = lower_case(printable(entry.first.Scalar(), protocol::max_name_bytes));
    const int line = line_of(entry.first.Mark());
    if (known && std::ranges::find(*known, key) == known->end()) {
      faults.add(line, path_to(key),
                 fmt::format("unknown key; the keys here are {}", fmt::join(*known, ", ")));
    } else if (!values_.emplace(key, Value{std::make_shared<YAML::Node>(entry.second), line}).second) {
      faults.add(line, path_to(key), "is given twice");
    } else {
      keys_in_order_.push_back(key);
    }
  }
}

std::string Section::path_to(std::string_view key) const {
  return fmt::format("{}{}{}", path_, path_.empty() || key.empty() ? "" : ".", key);
}

void Section::fault(std::string_view key, std::string_view what) const {
  const auto found = values_.find(key);
  faults_->add(found == values_.end() ? line_ : found->second.line, path_to(key), what);
}

bool Section::sound_so_far() const {
  return faults_->empty();
}

const Section::Value* Section::required(std::string_view key) const {
  if (const auto found = values_.find(key); found != values_.end()) return &found->second;
  if (is_mapping_) fault(key, "is missing");
  return nullptr;
}

Decimal Section::decimal(std::string_view key, Bounds bounds, std::optional<Decimal> fallback) const {
  if (fallback && !has(key)) return *fallback;
  if (const Value* value = required(key)) {
    const auto number = parse_decimal(trim(value->node->Scalar()));
    if (number && number->raw >= bounds.least * Decimal::one && number->raw <= bounds.most * Decimal::one) {
      return *number;
    }
    fault(key, fmt::format("expected a number from {} to {}, found {}", bounds.least, bounds.most,
                           quoted(*value->node)));
  }
  return Decimal::whole(bounds.least);
}

std::int32_t Section::integer(std::string_view key, Bounds bounds) const {
  const Decimal number = decimal(key, bounds);
  if (number.raw % Decimal::one != 0) fault(key, "expected a whole number");
  return static_cast<std::int32_t>(number.raw / Decimal::one);
}

std::optional<std::size_t> Section::choice(std::string_view key,
                                           const std::vector<std::string>& names) const {
  const Value* value = required(key);
  if (value == nullptr) return std::nullopt;
  const auto found = std::ranges::find(names, lower_case(trim(value->node->Scalar())));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  fault(key, fmt::format("{} is not defined; choose from: {}", quoted(*value->node), fmt::join(names, ", ")));
  return std::nullopt;
}

Section Section::child(std::string_view key, Keys known) const {
  const Value* value = required(key);
  return {*faults_, value != nullptr ? *value : Value{}, path_to(key), known};
}

std::vector<Section> Section::list(std::string_view key, std::size_t most, Keys known) const {
  std::vector<Section> sections;
  const Value* value = required(key);
  if (value == nullptr) return sections;
  if (!value->node->IsSequence() || value->node->size() == 0 || value->node->size() > most) {
    fault(key, fmt::format("expected a list of 1 to {} entries", most));
    return sections;
  }
  for (const auto& item : *value->node) {
    const Value entry{std::make_shared<YAML::Node>(item), line_of(item.Mark())};
    sections.push_back({*faults_, entry, fmt::format("{}[{}]", path_to(key), sections.size()), known});
  }
  return sections;
}

std::vector<Section> Section::named(std::string_view key, std::size_t most, Keys known) const {
  std::vector<Section> sections;
  const Value* value = required(key);
  if (value == nullptr) return sections;
  const Section by_name(*faults_, *value, path_to(key), std::nullopt);
  if (by_name.values_.size() > most) {
    fault(key, fmt::format("has {} entries; the limit is {}", by_name.values_.size(), most));
    return sections;
  }
  for (const std::string& name : by_name.keys_in_order_) {
    if (const auto valid = check_name("name", name); !valid) by_name.fault(name, valid.error().message);
    sections.push_back(by_name.child(name, known));
    sections.back().name_ = name;
  }
  return sections;
}

}  // namespace muster::frontline
