#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace muster::ai::brain {

inline constexpr std::string_view decimal_digits = "0123456789";
inline constexpr std::string_view lower_case_and_digits = "abcdefghijklmnopqrstuvwxyz0123456789";
inline constexpr std::string_view letters_and_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

// Not empty, and with no byte from outside the two sets.
bool made_of(std::string_view text, std::string_view these, std::string_view or_these = {});
std::string fold_case(std::string_view text);
std::string_view without_bom(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// A stranger's text made fit for a log, a terminal or a message: sound UTF-8 of at most so many bytes, with a
// space for each control character but the tab.
std::string one_line(std::string_view text, std::size_t most_bytes);

}  // namespace muster::ai::brain
