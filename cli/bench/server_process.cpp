#include "cli/bench/server_process.hpp"

#include <array>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iterator>
#include <optional>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/terminal.hpp"
#include "protocol/files.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

namespace fs = std::filesystem;

// The whole load comes from one address, and quickly. All else is as a host gets it.
constexpr std::string_view bench_config = R"(format: 1
max_rooms: 1000
max_clients: 4095
max_clients_per_address: 4095
handshakes_per_s: 1000
)";

std::string text_of_file(const fs::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

// The number that follows these words at the start of a line.
std::optional<double> number_after(const std::string& text, std::string_view words) {
  const std::size_t at = text.find(fmt::format("\n{}", words));
  if (at == std::string::npos) return std::nullopt;
  return std::strtod(&text[at + 1 + words.size()], nullptr);
}

// With both streams in the file, and without the environment, whose settings are meant for another server.
Result<pid_t> spawn_self(std::vector<std::string> arguments, const fs::path& output) {
  const std::string program = fs::read_symlink("/proc/self/exe");
  arguments.insert(arguments.begin(), program);
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  std::array<char*, 1> environment{};

  const pid_t id = ::fork();
  if (id < 0) return fail("cannot start a process: {}", last_system_error());
  if (id > 0) return id;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::dup2(::creat(output.c_str(), 0600), STDOUT_FILENO);
  ::dup2(STDOUT_FILENO, STDERR_FILENO);
  ::execve("/proc/self/exe", words.data(), environment.data());
  ::_exit(EXIT_FAILURE);
}

}  // namespace

BenchDirectory::BenchDirectory() {
  std::string name = fs::temp_directory_path() / "muster-bench-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

BenchDirectory::~BenchDirectory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Json usage_between(const ServerSample& first, const ServerSample& last) {
  const double seconds = in_seconds(last.at - first.at);
  Json usage{{"seconds", rounded(seconds, 1)},
             {"server_cores", rounded(in_seconds(last.cpu - first.cpu) / seconds, 5)},
             {"server_memory_mb", rounded(last.memory_mb, 1)},
             {"server_peak_memory_mb", rounded(last.peak_memory_mb, 1)}};
  if (last.ticks == 0) return usage;
  usage["ticks"] = std::llround(last.ticks - first.ticks);
  usage["late_ticks"] = std::llround(last.late_ticks - first.late_ticks);
  return usage;
}

Result<std::unique_ptr<ServerProcess>> ServerProcess::start(const fs::path& data_dir) {
  const fs::path config = data_dir / "bench.yaml";
  if (const auto written = write_private_file(config, bench_config, IfExists::replace); !written) {
    return pass_on(written);
  }
  const auto id =
      spawn_self({"serve", "--config", config, "--data-dir", data_dir, "--bind", "127.0.0.1", "--port", "0"},
                 data_dir / "server.log");
  if (!id) return pass_on(id);
  std::unique_ptr<ServerProcess> server(new ServerProcess(data_dir, *id));
  if (const auto ready = server->await_ready_line(); !ready) return pass_on(ready);
  return server;
}

ServerProcess::~ServerProcess() {
  // Its matches are of no further use, so it is spared the work of saving them.
  ::kill(id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

Result<> ServerProcess::await_ready_line() {
  constexpr std::string_view ready = "Muster is ready on ";
  for (; !interrupted(); std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    const std::string said = text_of_file(data_dir_ / "server.log");
    const std::size_t line = said.find(ready);
    if (const std::size_t comma = said.find(',', line); comma != std::string::npos) {
      address_ = said.substr(line + ready.size(), comma - line - ready.size());
      return {};
    }
    if (const auto alive = sample_process(); !alive) return pass_on(alive);
  }
  return fail("interrupted");
}

tl::unexpected<Error> ServerProcess::has_died() const {
  const std::string said = text_of_file(data_dir_ / "server.log");
  const std::string_view lines = trim(said);
  return fail("the server has ended; its last words were: {}",
              printable(lines.substr(lines.rfind('\n') + 1)));
}

Result<ServerSample> ServerProcess::sample_process() const {
  // A process that has ended has no memory.
  const std::string status = text_of_file(fmt::format("/proc/{}/status", id_));
  const auto resident_kib = number_after(status, "VmRSS:");
  const auto peak_kib = number_after(status, "VmHWM:");
  clockid_t clock{};
  timespec used{};
  if (!resident_kib || !peak_kib || ::clock_getcpuclockid(id_, &clock) != 0 ||
      ::clock_gettime(clock, &used) != 0) {
    return has_died();
  }
  constexpr double mb_per_kib = 1024e-6;
  return ServerSample{.at = read_clock(),
                      .cpu = std::chrono::seconds(used.tv_sec) + Duration(used.tv_nsec / 1000),
                      .memory_mb = *resident_kib * mb_per_kib,
                      .peak_memory_mb = *peak_kib * mb_per_kib};
}

Result<ServerSample> ServerProcess::sample() const {
  const auto admin = spawn_self({"admin", "metrics", "--data-dir", data_dir_}, data_dir_ / "metrics.txt");
  if (!admin) return pass_on(admin);
  ::waitpid(*admin, nullptr, 0);
  auto taken = sample_process();
  if (!taken) return taken;

  const std::string metrics = text_of_file(data_dir_ / "metrics.txt");
  const auto ticks = number_after(metrics, "muster_ticks_total ");
  const auto late_ticks = number_after(metrics, "muster_late_ticks_total ");
  const auto running = number_after(metrics, R"(muster_rooms{phase="running"} )");
  if (!ticks || !late_ticks || !running)
    return fail("cannot read the server's metrics: {}", printable(metrics, 200));
  taken->ticks = *ticks;
  taken->late_ticks = *late_ticks;
  taken->running_matches = *running;
  return taken;
}

}  // namespace muster::cli
