# A party, two fights, a corrected roll, a death, and the weeks of healing after.
campaign: {id: saltmarsh, name: The Salt Road, start: 1625-03-04 17:00}
entries:
  - {kind: session, title: Toll at the Causeway}
  - {kind: character, id: isolde, name: Isolde, con: 14, siz: 13, endurance: 62, armour: {head: 4, chest: 3, abdomen: 3}}
  - {kind: character, id: tam, name: Tam, con: 11, siz: 10, endurance: 44, armour: 1}
  - {kind: character, id: oswin, name: Oswin, con: 12, siz: 15, endurance: 51, armour: 2}
  - {kind: character, id: reeve, name: The Reeve, npc: true, con: 13, siz: 14, endurance: 50, armour: 2}
  - {kind: fight, title: The Toll House}
  - {kind: hit, character: tam, by: reeve, weapon: cudgel, location_roll: 17, damage: 1d6+1, faces: [3]}
  - {kind: hit, character: reeve, by: isolde, weapon: sword, location_roll: 11, damage: 1d8+2, faces: [6], parry: half}
  - {kind: advance, rounds: 1}
  - kind: hit                       # 10: typed as 16, which would have cost Isolde the leg
    character: isolde
    by: reeve
    weapon: cudgel
    location_roll: 2
    damage: 16
    attack_roll: 38
    endurance_roll: 55
    stun_roll: 1
    scar: A knot on the shin
  - {kind: amend, target: 10, set: {damage: 6}, note: The die showed 6}
  - {kind: hit, character: reeve, by: oswin, weapon: axe, location: head, damage: 9, endurance_roll: fail, stun_roll: 2}
  - {kind: end-fight}
  - {kind: note, text: The party leaves the Reeve tied to his own gate.}
  - {kind: rest, weeks: 1}
  - {kind: session, title: What Lives in the Pans}
  - {kind: character, id: eel, name: Brine Eel, npc: true, body: serpent, con: 15, siz: 20, endurance: 55, armour: 1}
  - {kind: character, id: widow, name: The Salt Widow, npc: true, secret: true, con: 10, siz: 9, endurance: 40}
  - {kind: fight, title: The Salt Pans}
  - {kind: hit, character: oswin, by: eel, weapon: bite, location: abdomen, damage: 7}
  - {kind: advance, rounds: 1}
  - {kind: hit, character: oswin, by: eel, weapon: bite, location_roll: 8, damage: 11, attack_roll: 23, endurance_roll: 40}  # 22
  - {kind: hit, character: eel, by: isolde, weapon: sword, location: head, damage: 16, endurance_roll: fail}
  - {kind: advance, rounds: 2}
  - {kind: treatment, character: oswin, by: Tam, location: abdomen, method: first-aid, skill: 40, roll: 83}
  - {kind: hit, character: tam, by: widow, weapon: sling, location: right-arm, damage: 6, endurance_roll: pass, stun_roll: 3}
  - {kind: advance, rounds: 3}
  - {kind: end-fight}
  - {kind: note, text: They bury Oswin above the tide line., character: oswin}
  - {kind: note, text: The Salt Widow follows them inland., secret: true}
  - {kind: exertion, character: isolde, days: 2, rolls: [1, 2]}
  - {kind: rest, days: 4}
