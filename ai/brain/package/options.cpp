#include "ai/brain/package/options.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "ai/brain/package/text.hpp"

namespace muster::ai::brain {
namespace {

constexpr std::size_t most_options = 16;
constexpr std::int64_t most_option_steps = 1000;

// A decimal in millionths, so that steps of 0.1 add up exactly.
using Millionths = std::int64_t;
constexpr Millionths million = 1'000'000;

std::optional<Millionths> parse_decimal(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t point = std::min(text.find('.'), text.size());
  std::string digits{text.substr(0, point)};
  const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
  digits += fraction;
  if (point > 12 || fraction.size() > 6 || !made_of(digits, decimal_digits)) return std::nullopt;
  digits.append(6 - fraction.size(), '0');
  Millionths value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return negative ? -value : value;
}

OptionValue value_of_decimal(Millionths decimal) {
  if (decimal % million == 0) return decimal / million;
  return static_cast<double>(decimal) / million;
}

std::optional<Millionths> need_decimal(const Field& option, std::string_view key) {
  const Field* field = option.need(key);
  if (!field) return std::nullopt;
  const auto decimal = field->kind == Field::Kind::plain ? parse_decimal(field->scalar) : std::nullopt;
  if (!decimal) field->complain("must be a number, of at most 12 digits before the point and 6 after it");
  return decimal;
}

void read_steps(const Field& field, Option& option) {
  const auto least = need_decimal(field, "min");
  const auto most = need_decimal(field, "max");
  const auto step = need_decimal(field, "step");
  if (!least || !most || !step) return;
  if (*least >= *most) {
    field.find("max")->complain("must be above min");
  } else if (*step <= 0 || (*most - *least) % *step != 0 || (*most - *least) / *step > most_option_steps) {
    field.find("step")->complain(
        fmt::format("must lead from min to max in 1 to {} whole steps", most_option_steps));
  } else {
    for (Millionths value = *least; value <= *most; value += *step)
      option.values.push_back(value_of_decimal(value));
  }
}

void read_choices(const Field& field, Option& option) {
  const Field* values = field.need("values");
  if (!values) return;
  for (const Field& item : values->list(2, 16)) {
    const auto decimal = item.kind == Field::Kind::plain ? parse_decimal(item.scalar) : std::nullopt;
    const OptionValue value = decimal ? value_of_decimal(*decimal) : OptionValue{item.scalar};
    if (!decimal && (item.scalar.size() > 32 || !made_of(item.scalar, letters_and_digits, "_-."))) {
      item.complain("must be a number, or a word of up to 32 letters, digits, _, - and .");
    } else if (std::ranges::count(option.values, value) > 0) {
      item.complain("is given twice");
    } else if (!option.values.empty() &&
               decimal.has_value() == std::holds_alternative<std::string>(option.values[0])) {
      item.complain("the values must be all numbers or all words");
    }
    option.values.push_back(value);
  }
  if (const Field* labels = field.find("labels"); labels && !option.values.empty()) {
    for (const Field& label : labels->list(option.values.size(), option.values.size()))
      option.labels.push_back(label.text(64));
  }
}

bool is_lua_name(std::string_view name) {
  static const auto keywords = split(
      "and break do else elseif end false for function goto if in local nil not or repeat return then true "
      "until while",
      ' ');
  return name.size() <= 32 && made_of(name, lower_case_and_digits, "_") && name[0] >= 'a' &&
         std::ranges::count(keywords, name) == 0;
}

Option read_option(const Field& field) {
  Option option;
  option.id = field.name;
  if (!is_lua_name(field.name)) {
    field.complain(
        "an option's id is a lower-case letter and up to 31 more, digits or _, and no keyword of Lua");
  }
  if (field.kind != Field::Kind::mapping) {
    field.complain("must be a mapping with type, label and default");
    return option;
  }
  if (const Field* label = field.need("label")) option.label = label->text(64);

  const Field* type = field.need("type");
  const std::string word = type ? fold_case(type->scalar) : "";
  if (word == "toggle") {
    field.has_only({"type", "label", "default"});
    option.values = {false, true};
  } else if (word == "number") {
    field.has_only({"type", "label", "default", "min", "max", "step"});
    option.type = Option::Type::number;
    read_steps(field, option);
  } else if (word == "choice") {
    field.has_only({"type", "label", "default", "values", "labels"});
    option.type = Option::Type::choice;
    read_choices(field, option);
  } else if (type) {
    type->complain("must be toggle, number or choice");
  }

  if (const Field* given = field.need("default"); given && !option.values.empty()) {
    if (const auto value = value_for(option, given->scalar)) {
      option.default_value = *value;
    } else {
      given->complain("must be " + value.error());
    }
  }
  return option;
}

}  // namespace

std::string text_of(const OptionValue& value) {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

std::vector<Option> read_options(const Field& options) {
  std::vector<Option> read;
  for (const Field& option : options.entries(most_options)) read.push_back(read_option(option));
  return read;
}

tl::expected<OptionValue, std::string> value_for(const Option& option, std::string_view text) {
  const auto& values = option.values;
  std::vector<std::string> texts;
  std::ranges::transform(values, std::back_inserter(texts), text_of);
  auto found = std::ranges::find(texts, text);
  if (found == texts.end()) found = std::ranges::find(texts, fold_case(text), fold_case);
  if (const auto decimal = parse_decimal(text); decimal && found == texts.end()) {
    found = std::ranges::find(texts, text_of(value_of_decimal(*decimal)));
  }
  if (found != texts.end()) return values[static_cast<std::size_t>(found - texts.begin())];
  if (texts.size() > 16) texts = {texts[0], texts[1], texts[2], "...", texts.back()};
  return tl::unexpected{fmt::format("one of {}", fmt::join(texts, ", "))};
}

}  // namespace muster::ai::brain
