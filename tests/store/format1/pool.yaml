# Every kind of entry and every type of event of the health-pool rules.
campaign: {id: pool, ruleset: health-pool}
entries:
  - {kind: session, title: All of it}
  - {kind: character, id: kesh, name: Kesh, max_health: 20, body: 0, stamina: 2}
  - {kind: fight}
  - {kind: hit, character: kesh, damage: 1d10+2, faces: [10], damage_type: fire, wound: {text: A burn}}  # 4: 12 aggravated
  - {kind: hit, character: kesh, damage: 9, flavour: superficial, by: a cart}
  - {kind: pick-up, character: kesh, by: Bo}
  - {kind: end-fight}
  - {kind: treatment, character: kesh, aim: damage, roll: 30, faces: [5]}      # 7 aggravated, 12 superficial
  - {kind: heal, character: kesh, hp: 2}
  - {kind: rest, faces: {kesh: [6]}}                                           # 4 superficial
  - {kind: advance, days: 1}                                                   # the major wound scars
  - {kind: treatment, character: kesh, aim: treat, roll: 15, knowledge: some}
  - {kind: change, character: kesh, name: Kesh the Burnt, max_health: 22}
  - {kind: ruling, character: kesh, aggravated: 6, tags: [shaken]}
  - {kind: rules, set: {wounds: {minor: {dc: 12}}}}
  - {kind: note, text: Resting, character: kesh}
  - {kind: kill, character: kesh}
  - {kind: pick-up, character: kesh}
  - {kind: revive, character: kesh}
  - {kind: insert, before: 17, entry: {kind: rest}}               # its die is pending: 3 superficial
  - {kind: amend, target: 9, set: {hp: 3}}
  - {kind: void, target: 21}
