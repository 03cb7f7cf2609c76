# The health pool: a brawl, a fatal wound caught in time, and one that is not.
campaign:
  id: night-shift
  name: Night Shift
  ruleset: health-pool
  start: 412-02-17 22:00
  calendar:
    era: AF
    months: [{name: Thaw, days: 40}, {name: Smoke, days: 40}, {name: Glare, days: 40}, {name: Rust, days: 40}]
entries:
  - {kind: session, title: Dock Nine}
  - {kind: character, id: mira, name: Mira, max_health: 20, body: 2, stamina: 4}
  - {kind: character, id: dov, name: Dov, max_health: 16, body: -1, stamina: 2}
  - {kind: character, id: enforcer, name: Enforcer, npc: true, max_health: 14, body: 4, stamina: 3}
  - {kind: fight, title: Under the Crane}
  - {kind: hit, character: mira, by: enforcer, weapon: chain, damage: 2d6, faces: [5, 4]}
  - {kind: hit, character: dov, by: enforcer, weapon: chain, damage: 2d6, faces: [3, 4]}
  - {kind: advance, rounds: 1}
  - {kind: hit, character: mira, by: enforcer, weapon: pistol, damage: 1d8, faces: [8], wound: {text: Shot through the side}}
  - {kind: hit, character: dov, by: enforcer, weapon: pistol, damage: 1d8, faces: [8]}  # 10
  - {kind: hit, character: enforcer, by: mira, weapon: boathook, damage: 2d10, faces: [9, 7]}
  - {kind: end-fight}
  - {kind: treatment, character: mira, by: Dov, aim: stabilise, roll: 23, knowledge: some}
  - {kind: treatment, character: dov, by: Mira, aim: stabilise, roll: 14, knowledge: some}
  - {kind: rest, faces: {mira: [5, 2]}}
  - {kind: treatment, character: mira, by: A back-street surgeon, aim: treat, roll: 25, knowledge: deep}
