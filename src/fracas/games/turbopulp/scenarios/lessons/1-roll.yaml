game: turbopulp
title: Roll your best skill
characters:
  - {name: Mara, skills: {Ferocity: Great, Daring: Fair}}
script: |
  GM: threat A Guard -- A guard steps out from behind the crates, cracking his knuckles.
lesson:
  aim: Floor the guard
  steps:
    - coach: >
        You are Mara. Pick a skill below, and roll two ten-sided dice. You want your score to
        equal or beat both, so take your highest.
      right: roll Ferocity rolled 5 3
      wrong:
        roll Daring: Daring scores 4, which beats the 3 but not the 5. Ferocity scores 6.
        test: A Test is for when nothing can hurt you, and it removes no obstacle. Choose Roll.
        concede: Conceding leaves the fight. Stay, and roll Ferocity.
      otherwise: That score does not beat both dice. Ferocity is Mara’s best, and scores 6.
  success: Your 6 beat both dice, which is a Strong Hit. The obstacle is gone, and you have not a scratch.
