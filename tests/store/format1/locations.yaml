# Every kind of entry and every type of event of the hit-locations rules.
campaign: {id: locations, name: Every Location, start: -50-03-01, house_rules: {maim_days: 2}}
entries:
  - {kind: session, title: All of it}
  - {kind: character, id: ana, name: Ana, con: 13, siz: 12, endurance: 55, armour: 1}
  - {kind: character, id: imp, npc: true, secret: true, con: 6, siz: 4, endurance: 20, body: winged-biped}
  - {kind: fight, title: The Test}
  - {kind: hit, character: ana, location_roll: 19, damage: 2d8, faces: [6, 5], magic: 1, parry: half, by: imp, weapon: claw,
     attack_roll: 50, attack_skill: 60, endurance_roll: 30, stun_roll: 3}        # 5: head 0, out for 5 minutes
  - {kind: turn, character: ana}
  - {kind: advance, minutes: 5}
  - {kind: heal, character: ana, location: head, hp: 1, by: a potion}
  - {kind: hit, character: ana, location: right-arm, damage: 9, scar: A ragged seam}  # 9: -4 of 4
  - {kind: amend, target: 9, set: {endurance_roll: pass}}
  - {kind: treatment, character: ana, location: right-arm, method: first-aid, skill: 40, roll: 12, by: Bo}
  - {kind: end-fight}
  - {kind: exertion, character: ana, rolls: [1]}
  - {kind: rest, days: 3}                        # 14: the arm is maimed, with its roll pending: at most 2
  - {kind: treatment, character: ana, location: right-arm, method: healing, skill: 60, roll: pass}
  - {kind: maim, character: imp, location: left-wing, roll: 3, dismembers: true}
  - {kind: change, character: ana, name: Ana One-Hand, endurance: 60}
  - {kind: ruling, character: ana, location: chest, hp: 3, tags: [poisoned]}
  - {kind: rules, set: {month_days: 28}}
  - {kind: note, text: A quiet night, character: ana}
  - {kind: kill, character: imp}
  - {kind: hit, character: imp, location: head, damage: 1}
  - {kind: insert, before: 22, entry: {kind: revive, character: imp}}
  - {kind: void, target: 23}
