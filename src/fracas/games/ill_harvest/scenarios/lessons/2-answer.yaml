game: ill-harvest
title: Answer a Challenge
rules: {foe-sheets: open}
characters:
  - {name: Ruth, traits: {Knows Every Back Road: 3, Good with Mules: 1}}
  - {name: The Stranger, npc: true, traits: {Patient: 3, Smiling: 1}}
script: |
  GM: conflict cool Stranger vs Ruth -- A stranger blocks the road. Can Ruth keep her nerve?
  Stranger: bring Patient, Smiling rolled 4 3 2 2
  Ruth: bring Knows Every Back Road, Good with Mules rolled 5 3 2 1
  Stranger: challenge Ruth with 4 3 -- I knew your mother, Ruth. I know where she is now.
lesson:
  aim: Reach 7 with two dice
  steps:
    - coach: >
        He Challenges you with 4 + 3. Tap dice of yours that add up to 7 or more, and Answer.
        Use no more dice than he did.
      right: [answer 5 2, answer 5 3]
      otherwise: >
        That reaches 7, but each die beyond his two gives you a point of Pain, which hurts you
        later. Two of your dice are enough.
  success: As many dice as his, so nobody is hurt. The dice that you both put forward are spent.
