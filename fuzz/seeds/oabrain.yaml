oabrain: 1
id: probe
name: Probe
version: "1.2"
author: { name: Muster, email: probe@example.org }
description: Has every key of a manifest.
tags: [experimental, rush]
works-with: [standard, rockets]
requires: { engine: ">= 0.8.5, < 1.0.0" }
homepage: https://example.org
fullAwareness: true
entry: brain.lua
levels:
  - { id: calm, name: Calm, difficulty: medium }
  - { id: fierce, name: Fierce, difficulty: hard }
options:
  waves: { type: number, label: Waves, min: 1, max: 1000, step: 1, default: 8 }
  share: { type: number, label: Share, min: 0.5, max: 2.5, step: 0.25, default: 1 }
  mood: { type: choice, label: Mood, values: [sunny, grim], labels: [Sunny, Grim], default: sunny }
  taunt: { type: toggle, label: Taunt, default: false }
strings:
  de: { name: Sonde, levels: { calm: Ruhig }, options: { mood: Laune }, labels: { mood: [Heiter, Finster] } }
