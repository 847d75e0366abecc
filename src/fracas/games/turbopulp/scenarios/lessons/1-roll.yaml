game: turbopulp
title: Roll your best skill
characters:
  - {name: Mara, skills: {Ferocity: Great, Daring: Fair, Tinkering: Fair}}
script: |
  GM: threat A Guard -- A guard steps out from behind the crates, cracking his knuckles.
lesson:
  aim: Floor him, unhurt
  steps:
    - coach: >
        You are Mara. Each skill below shows its score, and your chance to hit. Pick the highest, and
        roll two ten-sided dice: you want your score to equal or beat both. “Say how” can stay empty.
      right: roll Ferocity rolled 5 3
      wrong:
        roll Daring: Daring’s 4 beats only one die, so he falls, but hurts you. Ferocity scores 6.
        test: A Test is for when nothing can hurt you, and it removes no obstacle. Choose Roll.
        concede: Conceding leaves the fight. Stay, and roll Ferocity.
      otherwise: Ferocity scores 6, your highest, and that beats both dice. Roll it, with no modifier.
  success: Your 6 beat both dice, which is a Strong Hit. The obstacle is gone, and you have not a scratch.
