game: ill-harvest
title: Find more dice
rules: {foe-sheets: open}
characters:
  - {name: Ruth, traits: {Stubborn: 2, Tyre Iron: 3}}
  - {name: The Dog, npc: true, traits: {Too Many Teeth: 3}}
script: |
  GM: conflict blood Dog vs Ruth -- Something like a dog comes out of the ditch.
  Dog: bring Too Many Teeth rolled 6 4 2
  Ruth: bring Stubborn rolled 4 3
  Dog: challenge Ruth with 6 4 -- It goes for her throat.
lesson:
  aim: Survive a Challenge of 10
  steps:
    - coach: >
        Your dice make only 7, so an Answer would put you out. But you have a Trait left.
        Choose Exhaust: it costs 1 Breath, and rolls that Trait in.
      right: exhaust for Tyre Iron rolled 6 5 1
      otherwise: 7 does not reach 10, so you are out, and in Pain. Exhaust for a Trait before you Answer.
    - coach: Three fresh dice. Now Answer the 10, with no more dice than the two that it used.
      right: [answer 6 4, answer 6 5]
      otherwise: You are still in, but each die beyond two is a point of Pain. Two of yours reach 10.
  success: You are still in. Breath buys dice whenever you are short, but it is slow to come back.
