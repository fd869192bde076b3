#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "ai/brain/package/package.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::test {

// A package around a script, with two levels and two options.
inline ai::brain::Files scripted_files(std::string_view id, std::string_view script) {
  constexpr std::string_view manifest = R"(oabrain: 1
id: {}
name: Probe
version: "1.2.0"
author: {{ name: The tests }}
description: Does what a test needs.
tags: [experimental]
works-with: ["*"]
levels:
  - {{ id: calm, name: Calm, difficulty: easy }}
  - {{ id: fierce, name: Fierce, difficulty: hard }}
options:
  mood: {{ type: choice, label: Mood, values: [Sunny, Grim], default: Sunny }}
  waves: {{ type: number, label: Waves, min: 1, max: 9, step: 1, default: 2 }}
)";
  return {{"oabrain.yaml", fmt::format(fmt::runtime(manifest), id)}, {"brain.lua", std::string(script)}};
}

// Returns the folder's path.
inline std::string write_package(const ScratchDirectory& scratch, const std::string& folder,
                                 const ai::brain::Files& files) {
  for (const auto& [path, bytes] : files) {
    const std::filesystem::path file = std::filesystem::path(folder) / path;
    std::filesystem::create_directories(scratch.path(file.parent_path().string()));
    scratch.write(file.string(), bytes);
  }
  return scratch.path(folder);
}

inline constexpr std::string_view errs_at_tick_40 = R"(
local function stumble() error("no such plan") end
return { onTick = function(tick) if tick == 40 then print("last words") stumble() end end })";

}  // namespace muster::test
