#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "ai/brain/sandbox/sandbox.hpp"

namespace muster::ai::brain {

inline constexpr const char* plain_manifest = R"(oabrain: 1
id: plain
name: Plain
version: "1.0"
author: { name: Muster }
description: For tests.
tags: [teaching]
works-with: ["*"]
levels:
  - { id: only, name: Only, difficulty: hard }
)";

// A sandbox whose entry script is the source, with what it prints.
class Script {
 public:
  explicit Script(const std::string& source, Sandbox::Options options = {}, Files files = {})
      : sandbox{completed(source, std::move(options), std::move(files))} {}

  Sandbox::Outcome load() { return sandbox.run_phase("load", push_entry); }
  // Calls the timers, then the global `turn` if there is one.
  Sandbox::Outcome turn(std::int64_t tick) {
    return sandbox.run_turn(tick, [&](lua_State* lua) {
      run_timers(lua);
      if (lua_getglobal(lua, "turn") == LUA_TNIL) return;
      lua_pushinteger(lua, tick);
      lua_call(lua, 1, 0);
    });
  }
  // What it printed on loading, and then why it was stopped if it was.
  std::string result() {
    const Sandbox::Outcome outcome = load();
    return outcome ? printed : printed + outcome.error().message;
  }

  std::string printed;
  Sandbox sandbox;

 private:
  Sandbox::Options completed(const std::string& source, Sandbox::Options options, Files files) {
    files["oabrain.yaml"] = plain_manifest;
    files["brain.lua"] = source + "\nreturn {}";
    const auto package = Package::from_files(std::move(files));
    if (!package) throw std::invalid_argument(describe(package.error()));
    options.package = *package;
    options.print = [this](std::int64_t, std::string_view line) {
      printed.append(printed.empty() ? "" : "\n").append(line);
    };
    return options;
  }
};

}  // namespace muster::ai::brain
