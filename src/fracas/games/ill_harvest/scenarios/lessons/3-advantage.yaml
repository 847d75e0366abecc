game: ill-harvest
title: Take the Advantage
rules: {foe-sheets: open}
characters:
  - {name: Ruth, traits: {Knows Every Back Road: 3, Good with Mules: 1}}
  - {name: The Stranger, npc: true, traits: {Patient: 3, Smiling: 1}}
script: |
  GM: conflict cool Stranger vs Ruth -- A stranger blocks the road. Can Ruth keep her nerve?
  Stranger: bring Patient, Smiling rolled 4 3 2 2
  Ruth: bring Knows Every Back Road, Good with Mules rolled 6 3 2 1
  Stranger: challenge Ruth with 3 2 -- It is a long way home, and getting dark.
lesson:
  aim: Answer with fewer dice
  steps:
    - coach: >
        He has put two small dice forward: 5 in all. Answer with fewer dice than he used,
        and it turns against him.
      right: answer 6
      wrong:
        answer 3 2: Two dice against two is safe, but gains you nothing. One of your dice reaches 5 alone.
      otherwise: That is not fewer than his two. One of your dice reaches 5 alone.
      reply: |
        GM: advantage Ruth 2 rolled 5 4 -- Ruth laughs in his face, and he steps back.
  success: You Took the Advantage. He takes the Pain, and you get two free dice. High dice are worth keeping for this.
