#pragma once

#include <any>
#include <string>
#include <variant>

#include "cli/report.hpp"

// What the command line asks for.
namespace muster::cli {

// Help or the version: print it and succeed.
struct ShowText {
  std::string text;
};

struct WrongUsage {
  std::string message;
};

// A verb, with the options that its flags gave.
struct Job {
  std::any options;
  Result<Report> (*run)(const std::any& options);
};

using Request = std::variant<WrongUsage, ShowText, Job>;

struct Invocation {
  Request request;
  bool json = false;
};

Invocation parse_command_line(int argc, const char* const* argv);

}  // namespace muster::cli
