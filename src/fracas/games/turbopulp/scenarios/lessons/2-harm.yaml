game: turbopulp
title: Win at a price
characters:
  - {name: Mara, skills: {Ferocity: Great, Daring: Fair, Tinkering: Fair}}
script: |
  GM: threat A Bigger Guard -- The first guard had a brother.
  GM: fit hurt, maimed, concession
lesson:
  aim: Take Harm, and stay sharp
  steps:
    - coach: Roll Ferocity again. The dice will be less kind this time.
      right: roll Ferocity rolled 9 5
      wrong:
        test: A Test is for when nothing can hurt you, and it removes no obstacle. Choose Roll.
        concede: Conceding leaves the fight. Stay, and roll.
      otherwise: Roll Ferocity, with no modifier. Its 6 is your highest score.
    - coach: >
        You beat one die: a Weak Hit. He falls, but you suffer Harm. There are no hit points.
        You mark a Condition, so pick the gentlest.
      right: mark hurt
      wrong:
        mark maimed: Maimed takes 1 off every roll that you make. Hurt changes no roll at all.
        mark concession: Concession takes you out of the conflict, and you lose it. Hurt changes no roll at all.
  success: Hurt is only a wound to tell of. But each Condition can be marked just once, and the others bite.
