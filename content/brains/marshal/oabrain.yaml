oabrain: 1
id: marshal
name: Marshal
version: "1.0"
author:
  name: The Muster project
description: Expands early, keeps its army together, fights when it is the stronger, and raids from the air. It plays under fog.
tags: [economy, air]
works-with: ["*"]
levels:
  - { id: easy, name: Easy, difficulty: easy }
  - { id: medium, name: Medium, difficulty: medium }
  - { id: hard, name: Hard, difficulty: hard }
options:
  air: { type: toggle, label: Build aircraft, default: true }
