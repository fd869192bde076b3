oabrain: 1
id: classic
name: Classic
version: "1.0"
author:
  name: The Muster project
description: The built-in computer player, written out in Lua. It gives the same orders on the same ticks.
tags: [classic]
works-with: ["*"]
levels:
  - { id: easy, name: Easy, difficulty: easy }
  - { id: medium, name: Medium, difficulty: medium }
  - { id: hard, name: Hard, difficulty: hard }
fullAwareness: true
