#include <csignal>
#include <cstdio>
#include <exception>
#include <variant>

#include "cli/command_line.hpp"
#include "cli/terminal.hpp"

namespace muster::cli {
namespace {

enum class Exit { done = 0, failed = 1, wrong_usage = 2 };

struct Dispatch {
  bool json;

  Exit conclude(const Report& report) const {
    const bool printed = print(json ? report.as_json() : report.as_table());
    if (report.failure) tell("muster: " + report.failure->message);
    if (!printed) tell("muster: cannot write to standard output");
    return report.failure || !printed ? Exit::failed : Exit::done;
  }

  Exit operator()(const ShowText& request) const { return print(request.text) ? Exit::done : Exit::failed; }

  Exit operator()(const WrongUsage& request) const {
    conclude({.failure = Error{request.message}});
    tell("Add --help to see the flags.");
    return Exit::wrong_usage;
  }

  Exit operator()(const Job& job) const {
    const Result<Report> report = job.run(job.options);
    return conclude(report ? *report : Report{.failure = report.error()});
  }
};

}  // namespace
}  // namespace muster::cli

int main(int argc, char** argv) {
  // A closed pipe or a file size limit is a failed write, not the end of every match.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const muster::cli::Invocation invocation = muster::cli::parse_command_line(argc, argv);
    return static_cast<int>(std::visit(muster::cli::Dispatch{invocation.json}, invocation.request));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "muster: %s\n", error.what());
    return static_cast<int>(muster::cli::Exit::failed);
  }
}
