#pragma once

#include <csignal>
#include <filesystem>
#include <list>

#include <gmock/gmock.h>

#include "tests/program/process.hpp"
#include "tests/server/web/client.hpp"
#include "tests/support/fixtures.hpp"

namespace muster::test {

// `muster serve` with a config file, on loopback, and what its operator does to it.
class OperatedServer : public testing::Test {
 protected:
  void configure(const std::string& lines) {
    files.write("muster.yaml",
                "format: 1\nbind: 127.0.0.1\nport: 0\nmetrics_port: 0\ndata_dir: " + data + "\n" + lines);
  }

  // The variables are NAME=VALUE.
  Process& launch(const Words& flags = {}, const Words& variables = {}) {
    return server.emplace(
        Words{"-u", "NOTIFY_SOCKET", "-u", "AGONES_SDK_HTTP_PORT"} + variables +
            Words{MUSTER_PROGRAM, "serve", "--json", "--config", files.path("muster.yaml")} + flags,
        "/usr/bin/env");
  }

  void start(const std::string& lines = {}, const Words& flags = {}, const Words& variables = {}) {
    std::filesystem::create_directories(files.path(data + "/content/maps"));
    std::filesystem::copy(skirmish_map(), files.path(data + "/content/maps"),
                          std::filesystem::copy_options::skip_existing);
    configure(lines);
    launch(flags, variables).wait_for("Start a match");
    const std::string ready = server->out();
    const auto port_after = [&](const char* words) {
      constexpr std::string_view host = "127.0.0.1:";
      return static_cast<std::uint16_t>(
          std::stoi(ready.substr(ready.find(host, ready.find(words)) + host.size())));
    };
    port = port_after("ready on");
    metrics_port = port_after("Metrics:");
  }

  Json stop() {
    server->signal(SIGTERM);
    return server->result();
  }

  Words admin_words(const Words& words) const {
    return Words{"admin"} + words + Words{"--data-dir", files.path(data)};
  }
  Json admin(const Words& words) const { return run_json(admin_words(words)); }
  std::string admin_error(const Words& words, int status = 1) const {
    return error_from(admin_words(words), status);
  }

  Process& join(const std::string& name, const Words& flags) {
    return clients.emplace_back(Words{"join", "127.0.0.1:" + std::to_string(port), "--json", "--name", name,
                                      "--data-dir", files.path(name)} +
                                flags);
  }

  // A match in a room of that name, which goes on until it is ended.
  Process& play(const std::string& name) {
    Process& player = join(name, {"--create", "--room", name, "--seat", "human", "--seat", "builtin:easy"});
    player.wait_for("In step");
    return player;
  }

  void await(const std::string& what, const std::function<bool()>& done) const {
    wait_until(done, [&] { return what + ", after:\n" + server->err(); });
  }

  // Of the sample with that name and labels.
  double metric(const std::string& name) const {
    const std::string text = WebClient(metrics_port).get("/metrics").body;
    const std::size_t line = text.find("\n" + name + " ");
    if (line == std::string::npos) throw std::runtime_error("no " + name + " in:\n" + text);
    return std::stod(text.substr(line + name.size() + 2));
  }

  ScratchDirectory files;
  std::string data = "data";
  std::optional<Process> server;
  std::list<Process> clients;
  std::uint16_t port = 0;
  std::uint16_t metrics_port = 0;
};

}  // namespace muster::test
