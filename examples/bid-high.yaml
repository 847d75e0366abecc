# Only a high bid wins from here.
game: ill-harvest
title: Bid high
characters:
  - {name: Ruth, traits: {Stubborn: 4}}
  - {name: Tall Man, npc: true, traits: {Patient: 4}}
script: |
  GM: conflict cool Ruth vs Tall Man
  Ruth: bring Stubborn rolled 6 6 2 1
  Tall Man: bring Patient rolled 6 4 3 1
