# Two errands, of which the test runs the first.
format: 1
title: Outing
description: There and back

crews:
  - { name: Alpha, chassis: lancer }
  - { name: Bravo, chassis: lancer }
  - { name: Charlie, chassis: lancer }
  - { name: Delta, chassis: lancer }
recruits: { names: [Echo], chassis: lancer }
hangar: { credits: 400 }

nodes:
  there: { title: There, at: [10, 50], steps: [errand], next: [back, lost] }
  back: { title: Back, at: [50, 30], steps: [errand], next: [home, lost] }

endings:
  home: { title: Home again, fate: victory, at: [90, 30] }
  lost: { title: Lost, fate: defeat, at: [70, 80] }
