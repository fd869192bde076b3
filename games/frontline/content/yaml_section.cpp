#include "games/frontline/content/yaml_section.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

// Only a block that begins with '|' keeps the file's lines as they are.
bool is_literal_block(const YAML::Node& node, std::string_view file) {
  for (int line = 0; line < node.Mark().line; ++line) next_line(file);
  return next_line(file).find('|') != std::string_view::npos;
}

}  // namespace

Section::Section(std::span<const Document> layers, Keys known, Faults& faults)
    : faults_(&faults), first_document_(layers.data()), place_{nullptr, &layers.back(), 1} {
  Values tops;
  for (const Document& layer : layers) tops.push_back({layer.top, &layer, 1});
  merge(tops, known);
}

Section::Section(const Section& parent, std::string_view key)
    : faults_(parent.faults_),
      first_document_(parent.first_document_),
      path_(parent.path_to(key)),
      place_(parent.has(key) ? parent.values_.find(key)->second.back() : parent.place_) {}

void Section::merge(const Values& layers, std::optional<Keys> known) {
  for (const Value& layer : layers) {
    is_mapping_ = layer.node->IsMap();
    if (is_mapping_) {
      take_in(layer, known);
    } else {
      faults_->add({layer.document->file.origin, layer.line, path_,
                    "expected lines of 'key: value', found " + quoted(*layer.node)});
    }
  }
}

void Section::take_in(const Value& mapping, std::optional<Keys> known) {
  std::set<std::string> seen;
  for (const auto& entry : *mapping.node) {
    // Aliases can make a small file very large, so the walk stops when it has enough to say.
    if (faults_->full()) return;
    const std::string key = key_of(entry.first);
    const int line = line_of(entry.first.Mark());
    const auto refuse = [&](std::string message) {
      faults_->add({mapping.document->file.origin, line, path_to(key), std::move(message)});
    };
    if (key.find("\u00A0") != std::string::npos) {
      refuse("holds a no-break space; type a plain one");
    } else if (known && std::ranges::find(*known, key) == known->end()) {
      const bool is_rest_of_text = entry.second.IsNull() && key.find(' ') != std::string::npos;
      refuse("unknown key; " + (is_rest_of_text
                                    ? "if it is the end of a text with a comma, put that in quotes"
                                    : suggestion(key, Names(known->begin(), known->end()))));
    } else if (!seen.insert(key).second) {
      refuse("is given twice");
    } else if (entry.second.IsNull() && has(key)) {
      values_.erase(key);
    } else {
      if (!has(key)) keys_.push_back(key);
      values_[key].push_back({std::make_shared<YAML::Node>(entry.second), mapping.document, line});
    }
  }
  std::erase_if(keys_, [&](const std::string& key) { return !has(key); });
}

std::string Section::path_to(std::string_view key) const {
  const bool dot = !path_.empty() && !key.empty() && !key.starts_with('[');
  return fmt::format("{}{}{}", path_, dot ? "." : "", key);
}

bool Section::is_word(std::string_view key) const {
  return has(key) && values_.find(key)->second.back().node->IsScalar();
}

bool Section::is_list(std::string_view key) const {
  return has(key) && values_.find(key)->second.back().node->IsSequence();
}

bool Section::is_mapping(std::string_view key) const {
  return has(key) && values_.find(key)->second.back().node->IsMap();
}

Fault Section::locate(std::string_view key) const {
  const auto found = values_.find(key);
  const Value& place = found == values_.end() ? place_ : found->second.back();
  return {place.document->file.origin, place.line, path_to(key), {}};
}

void Section::fault(std::string_view key, std::string_view what, std::optional<int> line) const {
  const Fault place = locate(key);
  faults_->add({place.file, line.value_or(place.line), place.key, std::string(what)});
}

void Section::refuse(Keys keys, std::string_view why) const {
  for (const std::string_view key : keys) {
    if (has(key)) fault(key, why);
  }
}

bool Section::sound(std::string_view key) const {
  const std::string path = path_to(key);
  return has(key) &&
         std::ranges::none_of(faults_->all(), [&](const Fault& fault) { return fault.key == path; });
}

const Section::Values* Section::required(std::string_view key) const {
  if (faults_->full()) return nullptr;
  if (const auto found = values_.find(key); found != values_.end()) return &found->second;
  if (is_mapping_) fault(key, "is missing");
  return nullptr;
}

Decimal Section::decimal(std::string_view key, Bounds bounds, std::optional<Decimal> fallback) const {
  if (fallback && !has(key)) return *fallback;
  if (const Values* values = required(key)) {
    const YAML::Node& node = *values->back().node;
    const auto number = node.Scalar().size() > max_word_bytes ? std::nullopt : Decimal::parse(word_of(node));
    if (number && bounds.hold(*number)) return *number;
    fault(key,
          fmt::format("expected a number from {} to {}, found {}", bounds.least, bounds.most, quoted(node)));
  }
  return Decimal::whole(std::clamp<std::int64_t>(0, bounds.least, bounds.most));
}

std::int32_t Section::integer(std::string_view key, Bounds bounds,
                              std::optional<std::int32_t> fallback) const {
  if (fallback && !has(key)) return *fallback;
  const Decimal number = decimal(key, bounds);
  if (number.raw % Decimal::one != 0) fault(key, "expected a whole number");
  return static_cast<std::int32_t>(number.raw / Decimal::one);
}

bool Section::flag(std::string_view key) const {
  return choice(key, {"false", "true"}, false);
}

std::string Section::text(std::string_view key) const {
  const Values* values = required(key);
  if (values == nullptr) return {};
  const YAML::Node& node = *values->back().node;
  if (!node.IsScalar()) {
    fault(key, "expected a name, found " + quoted(node));
  } else if (const auto valid = check_name("name", node.Scalar()); !valid) {
    fault(key, valid.error().message);
  } else {
    return node.Scalar();
  }
  return {};
}

std::string Section::prose(std::string_view key, std::size_t most_bytes) const {
  const Values* values = required(key);
  if (values == nullptr) return {};
  const YAML::Node& node = *values->back().node;
  const std::string_view written = trim(node.Scalar());
  if (written.empty()) {
    fault(key, node.IsMap() ? "expected text; put it in quotes if it holds ': '"
                            : "expected text, found " + quoted(node));
    return {};
  }
  if (written.size() > most_bytes) {
    fault(key, fmt::format("is {} bytes long; the limit is {}", written.size(), most_bytes));
    return {};
  }
  std::string text;
  for (const char letter : written) {
    const bool blank = std::string_view(" \t\r\n").find(letter) != std::string_view::npos;
    if (!blank || !text.ends_with(' ')) text += blank ? ' ' : letter;
  }
  if (printable(text, most_bytes) == text) return text;
  fault(key, "holds a control character or is not UTF-8");
  return {};
}

std::optional<std::size_t> Section::choice(std::string_view key, const Names& names) const {
  const Values* values = required(key);
  if (values == nullptr) return std::nullopt;
  const YAML::Node& node = *values->back().node;
  const std::string word = key_of(node);
  const auto found = std::ranges::find(names, word);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  fault(key, node.IsScalar() ? fmt::format("{} is not defined; {}", quoted(node), suggestion(word, names))
                             : "expected a name, found " + quoted(node));
  return std::nullopt;
}

std::vector<Section::Line> Section::lines(std::string_view key) const {
  std::vector<Line> all;
  const Values* values = required(key);
  if (values == nullptr) return all;
  const Value& value = values->back();
  if (!value.node->IsScalar()) {
    fault(key, "expected a block of text after '|', found " + quoted(*value.node));
    return all;
  }
  const bool literal = is_literal_block(*value.node, value.document->file.text);
  int number = line_of(value.node->Mark());
  for (std::string_view rest = value.node->Scalar(); !rest.empty();) {
    if (literal) ++number;
    const std::string_view line = trim(next_line(rest));
    if (!line.empty()) all.push_back({std::string(line), number});
  }
  return all;
}

Section Section::child(std::string_view key, Keys known) const {
  Section section(*this, key);
  if (const Values* values = required(key)) section.merge(*values, known);
  return section;
}

Section Section::named(std::string_view key, std::size_t most) const {
  Section section(*this, key);
  if (const Values* values = required(key)) section.merge(*values, std::nullopt);
  if (section.keys_.size() > most) {
    fault(key, fmt::format("has {} entries; the limit is {}", section.keys_.size(), most));
    section.keys_.resize(most);
  }
  for (const std::string& name : section.keys_) {
    if (name.empty() || name.size() > protocol::max_name_bytes || safe_file_name(name) != name) {
      section.fault(
          name, fmt::format("a name is 1 to {} letters, digits, '_', '-' and '.'", protocol::max_name_bytes));
    }
  }
  return section;
}

Section Section::list(std::string_view key, Bounds count) const {
  Section section(*this, key);
  const Values* values = required(key);
  if (values == nullptr) return section;
  const Value& value = values->back();
  if (!value.node->IsSequence() ||
      !count.hold(Decimal::whole(static_cast<std::int64_t>(value.node->size())))) {
    fault(key, count.least == count.most
                   ? fmt::format("expected a list of {} entries", count.most)
                   : fmt::format("expected a list of {} to {} entries", count.least, count.most));
    return section;
  }
  for (const auto& item : *value.node) {
    section.keys_.push_back(fmt::format("[{}]", section.keys_.size()));
    section.values_[section.keys_.back()] = {
        {std::make_shared<YAML::Node>(item), value.document, line_of(item.Mark())}};
  }
  return section;
}

Section Section::optional_list(std::string_view key, std::size_t most) const {
  return has(key) ? list(key, {0, static_cast<std::int64_t>(most)}) : Section(*this, key);
}

Section Section::optional_named(std::string_view key, std::size_t most) const {
  return has(key) ? named(key, most) : Section(*this, key);
}

Section Section::one_or_more(std::string_view key, std::size_t most) const {
  if (is_list(key)) return list(key, {1, static_cast<std::int64_t>(most)});
  Section section(*this, key);
  if (has(key)) section.values_[section.keys_.emplace_back()] = {section.place_};
  return section;
}

std::vector<Section> Section::each_giving(std::string_view key) const {
  std::vector<Section> sections;
  if (const auto found = values_.find(key); found != values_.end()) {
    for (const Value& value : found->second) {
      sections.push_back(Section(*this, ""));
      sections.back().values_[found->first] = {value};
    }
  }
  return sections;
}

std::size_t Section::first_layer(std::string_view key) const {
  return static_cast<std::size_t>(values_.find(key)->second.front().document - first_document_);
}

std::size_t Section::last_layer(std::string_view key) const {
  return static_cast<std::size_t>(values_.find(key)->second.back().document - first_document_);
}

}  // namespace muster::frontline
