#include "games/frontline/content/yaml_document.hpp"

#include <algorithm>

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include "protocol/text.hpp"

namespace muster::frontline {
namespace {

constexpr std::string_view content_format = "1";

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
    const std::string_view line = next_line(text);
    const std::string_view content = line.substr(0, line.find('#'));
    if (!trim(content).empty()) visit(number, content);
  }
}

// The line of the first bracket that is still open at the end of the text.
std::optional<int> unclosed_bracket(std::string_view text) {
  std::optional<int> opened_at;
  int depth = 0;
  for_each_line(text, [&](int number, std::string_view line) {
    for (const char letter : line) {
      if (letter == '{' || letter == '[') {
        if (depth++ == 0) opened_at = number;
      } else if (letter == '}' || letter == ']') {
        depth = std::max(depth - 1, 0);
      }
    }
  });
  return depth > 0 ? opened_at : std::nullopt;
}

// The parser trips over tabs, no-break spaces and open brackets some lines late, and names none of them.
void explain_syntax_error(Faults& faults, const ContentText& file, const YAML::Exception& error) {
  const int noticed_at = line_of(error.mark);
  faults.add({file.origin, noticed_at, "", "is not valid YAML: " + error.msg});
  if (const auto number = unclosed_bracket(file.text))
    faults.add({file.origin, *number, "", "opens a '{' or '[' that is never closed"});
  // YAML allows a question mark there, and yaml-cpp does not.
  const bool in_brackets =
      error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW || error.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW;
  for_each_line(file.text, [&](int number, std::string_view line) {
    if (number > noticed_at) return;
    if (line.find("\u00A0") != std::string_view::npos) {
      faults.add({file.origin, number, "", "holds a no-break space; type a plain one"});
    } else if (line[line.find_first_not_of(' ')] == '\t') {
      faults.add({file.origin, number, "", "is indented with a tab; use spaces"});
    } else if (in_brackets && number == noticed_at && line.find('?') != std::string_view::npos) {
      faults.add({file.origin, number, "", "has a '?' inside brackets; put that text in quotes"});
    }
  });
}

// YAML::Load() passes over later documents in silence, and YAML::LoadAll() never returns from a stray comma.
void refuse_later_documents(Faults& faults, const ContentText& file, int first_line) {
  bool after_marker = false;
  for_each_line(file.text, [&](int number, std::string_view line) {
    const bool marker = number > first_line && line.starts_with("---") && trim(line) == "---";
    if (after_marker && !marker)
      faults.add({file.origin, number, "", "begins a second document; remove the '---' above it"});
    after_marker = marker;
  });
}

}  // namespace

std::string_view next_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

int line_of(const YAML::Mark& mark) {
  return std::max(mark.line, 0) + 1;
}

std::string_view word_of(const YAML::Node& node) {
  return trim(std::string_view(node.Scalar()).substr(0, max_word_bytes));
}

std::string key_of(const YAML::Node& node) {
  return lower_case(printable(word_of(node)));
}

std::string quoted(const YAML::Node& node) {
  if (node.IsScalar()) return fmt::format("'{}'", printable(word_of(node), 40));
  return node.IsNull() ? "nothing" : "a list or mapping";
}

std::optional<Document> Document::parse(ContentText file, Faults& faults) {
  const auto refuse = [&](int line, std::string key, std::string message) {
    faults.add({file.origin, line, std::move(key), std::move(message)});
    return std::nullopt;
  };
  if (file.text.size() > max_content_file_bytes) {
    return refuse(0, "", fmt::format("is over the limit of {} bytes", max_content_file_bytes));
  }
  file.text = with_line_feeds(std::move(file.text));
  std::shared_ptr<const YAML::Node> top;
  try {
    top = std::make_shared<YAML::Node>(YAML::Load(file.text));
  } catch (const YAML::DeepRecursion& error) {
    return refuse(line_of(error.mark), "", "is nested too deeply");
  } catch (const YAML::Exception& error) {
    explain_syntax_error(faults, file, error);
    return std::nullopt;
  }
  refuse_later_documents(faults, file, line_of(top->Mark()));
  if (!top->IsMap()) return refuse(1, "", "expected lines of 'key: value', found " + quoted(*top));
  for (const auto& entry : *top) {
    if (key_of(entry.first) != "format") continue;
    if (word_of(entry.second) == content_format) return Document{std::move(file), top};
    // The other faults would only mislead.
    return refuse(line_of(entry.first.Mark()), "format",
                  fmt::format("is {}, and this release reads format {}; mend it or upgrade Muster",
                              quoted(entry.second), content_format));
  }
  faults.add({file.origin, 1, "format", "is missing"});
  return Document{std::move(file), top};
}

bool Document::has(std::string_view key) const {
  return std::any_of(top->begin(), top->end(), [&](const auto& entry) { return key_of(entry.first) == key; });
}

}  // namespace muster::frontline
