#include "server/log.hpp"

#include "protocol/text.hpp"

namespace muster::server {

std::string to_logfmt(std::string_view event, LogFields fields) {
  std::string line = fmt::format("event={}", event);
  for (const LogField& field : fields) {
    const std::string value = printable(field.value);
    const std::string_view quote =
        value.empty() || value.find_first_of(" =\"\\") != std::string::npos ? "\"" : "";
    line.append(" ").append(field.key).append("=").append(quote);
    for (const char character : value) {
      if (character == '"' || character == '\\') line += '\\';
      line += character;
    }
    line += quote;
  }
  return line;
}

}  // namespace muster::server
