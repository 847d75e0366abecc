game: turbopulp
title: Pick your target
rules: {foe-sheets: open}
characters:
  - {name: Mara, skills: {Ferocity: Great, Daring: Good, Tinkering: Fair}}
  - {name: The Baron, npc: true, withstands: 2}
script: |
  GM: threat The Baron
  GM: threat A Lit Fuse -- The Baron lights the fuse with his cigar, and draws his sabre.
lesson:
  aim: Clear every obstacle
  steps:
    - coach: >
        You win when no obstacle is left. The fuse cannot wait: tap A Lit Fuse to aim at it,
        and roll Tinkering, the skill that suits it.
      right: roll Tinkering against A Lit Fuse rolled 4 2
      wrong:
        roll Tinkering against The Baron: That was aimed at the Baron. Tap A Lit Fuse first.
        roll Ferocity against The Baron: The fuse is still burning. Tap A Lit Fuse, and roll Tinkering.
        roll Ferocity against A Lit Fuse: The dice allow it, but your friends would ask how. Pick the skill that suits the deed, Tinkering.
        test: A Test is for when nothing can hurt you, and it removes no obstacle. Choose Roll.
        concede: Conceding leaves the fight. Stay, and roll.
      otherwise: Aim at A Lit Fuse, and roll Tinkering, with no modifier.
    - coach: Now the Baron. This is a brawl, so roll Ferocity.
      right: roll Ferocity rolled 6 3
      wrong:
        test: A Test is for when nothing can hurt you, and it removes no obstacle. Choose Roll.
        concede: Conceding leaves the fight. Stay, and roll.
      otherwise: A brawl calls for Ferocity, which is your best score too. It needs no modifier.
    - coach: A Strong Hit, and he is still up. A tough foe takes more than one. Hit him again.
      right: roll Ferocity rolled 6 1
      wrong:
        test: A Test is for when nothing can hurt you, and it removes no obstacle. Choose Roll.
        concede: Conceding leaves the fight. Stay, and roll.
      otherwise: Keep at him with Ferocity, and no modifier.
  success: The GM spends Threat to bring obstacles in, but they never roll. They hurt you only when your own roll falls short.
