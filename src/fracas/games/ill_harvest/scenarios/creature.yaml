# Learn Ill Harvest alone. You play the three travellers, a bot plays the creature,
# and hints show you the best move and the odds.
game: ill-harvest
title: Play against the creature
rules: {auto-gm: true, hints: true}
characters:
  - name: Creature
    npc: true
    bot: cautious
    traits: {Goes for the Face: 5, Survival: 4}
    notes: It has eaten since the last time, and grown. For a harder fight, edit it and set its bot to best.
  - name: Sam
    traits: {Strappin' Farm Boy: 3, Find Out Who Killed Joshua: 1}
  - name: Pastor Inkfist
    traits: {God's Judgment: 2, Protect My Sheep: 1, Hymns by Heart: 1}
  - name: Daniel
    traits: {Get Back Home: 2, City Kid: 1, Tyre Iron: 1}
script: |
  GM: conflict blood Creature vs Sam, Pastor Inkfist, Daniel -- It has come back, and it remembers you.
  GM: advantage Creature 2 -- It has surprise on its side.
