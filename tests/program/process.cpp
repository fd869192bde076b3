#include "tests/program/process.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <stdexcept>
#include <thread>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace muster::test {

using namespace std::chrono_literals;

void wait_until(const std::function<bool()>& done, const std::function<std::string()>& describe) {
  for (const auto limit = std::chrono::steady_clock::now() + 200s; !done();
       std::this_thread::sleep_for(10ms)) {
    if (std::chrono::steady_clock::now() > limit) throw std::runtime_error("still waiting for " + describe());
  }
}

Process::Process(Words arguments, const std::string& program) {
  arguments.insert(arguments.begin(), program);
  std::vector<char*> argv;
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  const std::string out_path = streams_.path("out");
  const std::string err_path = streams_.path("err");

  // Unlike a pipe, a socket can be written without a signal once its reader has gone.
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::runtime_error("cannot make an input");
  input_ = ends[1];

  id_ = ::fork();
  if (id_ != 0) ::close(ends[0]);
  if (id_ < 0) throw std::runtime_error("cannot fork");
  if (id_ > 0) return;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::dup2(ends[0], STDIN_FILENO);
  ::dup2(::creat(out_path.c_str(), 0600), STDOUT_FILENO);
  ::dup2(::creat(err_path.c_str(), 0600), STDERR_FILENO);
  ::execv(argv[0], argv.data());
  ::_exit(127);
}

Process::~Process() {
  ::close(input_);
  if (exited()) return;
  signal(SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

void Process::type(const std::string& text) const {
  EXPECT_EQ(::send(input_, text.data(), text.size(), MSG_NOSIGNAL), std::ssize(text)) << err();
}

void Process::close_input() const {
  ::shutdown(input_, SHUT_WR);
}

void Process::signal(int number) const {
  // Once it has been waited for, the id may be somebody else's.
  if (!status_) ::kill(id_, number);
}

bool Process::exited() {
  if (int status = 0; !status_ && ::waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

int Process::wait() {
  wait_until([this] { return exited(); }, [this] { return "an exit, after:\n" + err(); });
  return *status_;
}

void Process::wait_for(const std::string& text) {
  const auto said = [&] { return (out() + err()).find(text) != std::string::npos; };
  const auto describe = [&] { return "'" + text + "', after:\n" + err(); };
  wait_until([&] { return exited() || said(); }, describe);
  if (!said()) throw std::runtime_error("it exited without saying " + describe());
}

Json Process::result(int expected_status) {
  EXPECT_EQ(wait(), expected_status) << err();
  // A sanitizer exits with 1, as a failure that is expected does.
  for (const char* report : {"Sanitizer", "runtime error"})
    EXPECT_EQ(err().find(report), std::string::npos) << err();
  const std::string text = out();
  return Json::parse(text.substr(text.rfind('\n', text.size() - 2) + 1));
}

Json run_json(Words arguments, int expected_status) {
  arguments.emplace_back("--json");
  return Process(std::move(arguments)).result(expected_status);
}

std::string error_from(Words arguments, int expected_status) {
  return run_json(std::move(arguments), expected_status).at("error");
}

bool has_sidecar(const std::string& data_dir) {
  std::error_code absent;
  return std::ranges::any_of(std::filesystem::directory_iterator(data_dir + "/running", absent),
                             [](const auto& entry) { return entry.path().extension() == ".msidecar"; });
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace muster::test
