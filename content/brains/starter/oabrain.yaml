oabrain: 1
id: starter
name: Starter
version: "1.0"
author:
  name: The Muster project
description: Builds a small base and attacks in waves. It is short, and meant to be read and changed.
tags: [teaching]
works-with: ["*"]

# A level's difficulty sets the seat's income. The script reads the level as me.level.
levels:
  - { id: easy, name: Easy, difficulty: easy }
  - { id: medium, name: Medium, difficulty: medium }
  - { id: hard, name: Hard, difficulty: hard }

# Chosen with the seat, as in brain:starter,wave=20. The script reads me.options.wave.
options:
  wave: { type: number, label: Units in a wave, min: 1, max: 60, step: 1, default: 6 }
