oabrain: 1
id: diarist
name: Diarist
version: "1.2"
author: { name: Muster }
description: Writes a line every ten seconds, and fails at the fourth.
tags: [teaching]
works-with: ["*"]
levels:
  - { id: only, name: Only, difficulty: easy }
