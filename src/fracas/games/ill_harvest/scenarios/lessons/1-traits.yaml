game: ill-harvest
title: Roll your Traits
rules: {foe-sheets: open}
characters:
  - {name: Ruth, traits: {Knows Every Back Road: 3, Stubborn: 2, Good with Mules: 1}}
  - {name: The Stranger, npc: true, traits: {Patient: 3}}
script: |
  GM: conflict cool Stranger vs Ruth -- A stranger blocks the road. Can Ruth keep her nerve?
  Stranger: bring Patient rolled 4 3 1
lesson:
  aim: Roll five dice
  steps:
    - coach: >
        You are Ruth. A conflict is fought with dice, and your Traits give you them.
        Below, pick the two that are worth the most, and roll. “Say how” can stay empty.
      right: bring Knows Every Back Road, Stubborn rolled 6 5 3 2 2
      wrong:
        bring nothing: With no Traits you have no dice to fight with. Pick two Traits first.
        bring Knows Every Back Road: That is three dice. You may bring a second Trait, for free.
      otherwise: That is fewer than five dice. Knows Every Back Road gives 3, and Stubborn 2.
  success: Those dice stay on the table, in plain sight. You spend them, a few at a time, until one side runs out.
