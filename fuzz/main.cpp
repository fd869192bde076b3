// muster-fuzz --target=NAME [--write-seeds=DIRECTORY] [--cpu-seconds=N] [LIBFUZZER-ARGUMENT...]
#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <map>
#include <span>

#include <sys/time.h>

#include "fuzz/mutator.hpp"
#include "fuzz/target.hpp"
#include "protocol/files.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "tests/support/results.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::fuzz {
namespace {

// Of the processor. libFuzzer's own limits go by the clock, and so would blame an input for a busy machine.
constexpr std::time_t max_seconds_for_an_input = 20;

struct Run {
  Target target;
  Mutator mutator;
  std::optional<std::clock_t> end;
};

std::optional<Run> run;

const test::ScratchDirectory& scratch() {
  static const test::ScratchDirectory directory;
  return directory;
}

std::optional<std::string> flag(std::span<char*> arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return std::string(argument.substr(prefix.size()));
  }
  return std::nullopt;
}

Target target_named(const std::string& name) {
  const std::map<std::string, Target> targets{{"datagrams", of_datagrams::target()},
                                              {"server", of_server::target()},
                                              {"client", of_client::target()},
                                              {"snapshots", of_snapshots::target()},
                                              {"records", of_records::target()},
                                              {"replays", of_replays::target()},
                                              {"content", of_content::target()},
                                              {"packages", of_packages::target()},
                                              {"web", of_web::target()}};
  if (const auto found = targets.find(name); found != targets.end()) return found->second;
  for (const auto& [known, target] : targets)
    fmt::print(stderr, "Usage: muster-fuzz --target={} ...\n", known);
  std::_Exit(2);
}

void write_seeds(const Seeds& seeds, const std::filesystem::path& directory) {
  test::must(make_directories(directory));
  for (std::size_t index = 0; index < seeds.size(); ++index)
    test::must(
        write_all(*test::must(open_file(directory / fmt::format("seed-{}", index), "wb")), seeds[index]));
}

void start(std::span<char*> arguments) {
  const Target target = target_named(flag(arguments, "--target=").value_or(""));
  const Seeds seeds = target.seeds();
  if (const auto directory = flag(arguments, "--write-seeds=")) write_seeds(seeds, *directory);
  run.emplace(Run{target, Mutator(seeds), std::nullopt});
  if (const auto seconds = parse_number<unsigned>(flag(arguments, "--cpu-seconds=").value_or("")))
    run->end = std::clock() + (*seconds * CLOCKS_PER_SEC);
  std::signal(SIGPROF, [](int) { std::abort(); });
}

void abort_after(std::time_t seconds) {
  const itimerval timer{.it_interval = {}, .it_value = {.tv_sec = seconds, .tv_usec = 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void try_input(BytesView input) {
  abort_after(max_seconds_for_an_input);
  if (const auto fields = split(input)) run->target.run(*fields);
  abort_after(0);
  if (!run->end || std::clock() < *run->end) return;
  run->end.reset();
  // libFuzzer takes this as a request to print its figures and stop.
  std::raise(SIGUSR1);
}

}  // namespace

void require(bool holds, std::string_view promise) {
  if (holds) return;
  fmt::print(stderr, "Broken promise: {}\n", promise);
  std::abort();
}

Bytes source_file(std::string_view path) {
  return test::must(read_file(std::filesystem::path(MUSTER_SOURCE) / path, protocol::mib));
}

std::string scratch_file(std::string_view name, BytesView bytes) {
  return scratch().write(name, bytes);
}

std::string scratch_path(std::string_view name) {
  return scratch().path(name);
}

}  // namespace muster::fuzz

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the signature.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  muster::fuzz::start({*arguments, static_cast<std::size_t>(*count)});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  muster::fuzz::try_input(muster::view_of(data, size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  const muster::Bytes mutated = muster::fuzz::run->mutator.mutated(muster::view_of(data, size), seed);
  if (mutated.empty() || mutated.size() > max_size) return size;
  std::ranges::copy(mutated, data);
  return mutated.size();
}
