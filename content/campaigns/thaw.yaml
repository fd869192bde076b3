# The built-in campaign. docs/campaign-format.md explains each key, and docs/campaigns.md the game.
format: 1
title: Thaw
description: Fight up a dry river and open the dam before it bursts

story: >
  Last autumn the River Conservancy shut the sluice at Highwater and named its price for opening it. The Sarn has not
  run since. Its lakes are salt, its towns drink from tank wagons, and in the delta the sea is coming in where the
  river used to go out.

  Behind the dam lies a whole winter's snow. When that melts, the lake will go over the top and take everything from the
  mountains to the sea. The Conservancy's engineers say that this cannot happen. The ones who said otherwise are in gaol.

  You are Number Four Dyke Company of the Delta League, with four walkers that were built for driving piles. It is three
  hundred miles to Highwater, and about five weeks to spring.

# A raid has to meet its optional objectives too.
threshold: 2
thresholds: { raid: 1 }

crews:
  - { name: Heron, chassis: lancer }
  - { name: Bittern, chassis: lancer }
  - { name: Snipe, chassis: courser }
  - { name: Curlew, chassis: lancer }
recruits:
  names: [Dunlin, Plover, Teal, Avocet, Godwit, Redshank, Egret, Whimbrel]
  chassis: lancer

hangar:
  credits: 400
  armoury: { mortar: 1, machine_gun: 1 }

nodes:
  delta:
    title: The Delta
    story: >
      Flat fields below the level of the sea, kept dry by pumps. The Conservancy has begun to take the pumps.
    at: [12, 78]
    difficulty: easy
    steps: [first-light, dyke-road]
    next: [sound, levee]
  sound:
    title: Tern Sound
    story: >
      No army marches on what the delta has left in its barns. There is grain abroad, and one channel to bring it by.
    at: [24, 50]
    technology: 1
    steps: [grain-run]
    next: [pans, levee]
  levee:
    title: Saltings
    story: >
      The last town, behind the last dyke. There is nowhere further back to go.
    at: [32, 82]
    technology: 1
    steps: [last-levee]
    next: [pans, drowned]
  pans:
    title: The Pans
    story: >
      The bed of Lake Ammer, white to the horizon, with fishing boats lying on it. The railway to Locktown runs across.
    at: [44, 54]
    terrain: desert
    technology: 1
    steps: [under-the-radar, water-train]
    next: [locktown, kilns]
  kilns:
    title: The Kilns
    story: >
      Locktown's gates stayed shut. The long way round has wells, and the Conservancy knows where each of them is.
    at: [58, 74]
    terrain: desert
    technology: 2
    steps: [salt-and-iron]
    next: [locktown, thirst]
  locktown:
    title: Locktown
    story: >
      A city of canals with a foot of water in them, and the seat of the Conservancy.
    at: [62, 42]
    terrain: urban
    technology: 2
    steps: [lock-street, lamplighter]
    next: pass
  pass:
    title: Rime Pass
    story: >
      Above the tree line the icicles have begun to drip at noon.
    at: [74, 24]
    terrain: ice
    technology: 3
    steps: [[cold-start, whiteout]]
    next: [dam, snowbound]
  dam:
    title: Highwater
    story: >
      Four hundred feet of concrete, and the lake a hand's breadth from the top.
    at: [86, 14]
    terrain: ice
    difficulty: hard
    technology: 3
    steps: [highwater]
    next: [river, flood]

endings:
  river:
    title: The River Runs
    fate: victory
    at: [95, 5]
    story: >
      The water takes nine days to reach the sea. People walk beside the front of it, from each village to the next, and
      in Locktown they ring the bells until one cracks.

      Number Four Company comes home by barge. There is a winter's work waiting on the dykes.
  drowned:
    title: The Sea Comes In
    fate: defeat
    at: [42, 94]
    story: >
      The great pump stops a little before dawn. By noon the League's council is signing the Conservancy's terms, in an
      upstairs room, having arrived by boat.
  thirst:
    title: Dry Wells
    fate: defeat
    at: [72, 88]
    story: >
      The army turns back from the kilns with a day's water and four days to walk. The walkers are still out there,
      white with salt, all facing the same way.
  snowbound:
    title: Snowbound
    fate: defeat
    at: [88, 44]
    story: >
      The company digs in below the pass to wait for another try. It is still waiting on the warm night when the
      mountains make a noise like a door.
  flood:
    title: The Flood
    fate: defeat
    at: [96, 28]
    story: >
      Highwater goes at ten past seven. The Sarn runs again, a mile wide, for one day.

battle_sets:
  standard:
    description: Nine to eleven missions, over three or four evenings
  short:
    description: Five or six missions, for one evening
    without: [sound, kilns]
    nodes:
      delta: { steps: [first-light], next: [pans, levee] }
      pans: { steps: [water-train], next: locktown }
      locktown: { steps: [lock-street] }
      pass: { steps: [whiteout] }
      dam: { difficulty: normal }
  long:
    description: All twelve missions, against a harder enemy
    nodes:
      delta: { difficulty: normal }
      sound: { next: levee }
      pans: { next: kilns }
      locktown: { difficulty: hard }
      pass: { difficulty: hard, steps: [whiteout, cold-start] }
