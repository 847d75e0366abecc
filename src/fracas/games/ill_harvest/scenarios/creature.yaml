# One fight, in which you play three travellers. Hints show you the best move and the odds.
game: ill-harvest
title: Play against the creature
rules: {auto-gm: true, hints: true, foe-sheets: open}
characters:
  - name: Creature
    npc: true
    bot: cautious
    traits: {Goes for the Face: 5, Survival: 4}
    notes: It has eaten since the last time, and grown.
  - name: Sam
    traits: {Strappin' Farm Boy: 3, Find Out Who Killed Joshua: 1}
  - name: Pastor Inkfist
    traits: {God's Judgment: 2, Protect My Sheep: 1, Hymns by Heart: 1}
  - name: Daniel
    traits: {Get Back Home: 2, City Kid: 1, Tyre Iron: 1}
script: |
  GM: conflict blood Creature vs Sam, Pastor Inkfist, Daniel -- It has come back, and it remembers you.
  GM: advantage Creature 2 -- It has surprise on its side.
quest:
  difficulties:
    - name: Hungry
      about: It bids one die at a time.
    - name: Cunning
      about: It looks ahead, and seldom errs.
      characters:
        Creature: {bot: best}
  won: It drags itself back into the corn. You build the fire up, and nobody sleeps.
  lost: By morning the fire is out, and the tracks that leave it are all of one kind.
