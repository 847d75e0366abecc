# Only a low bid wins from here.
game: ill-harvest
title: Bid low
characters:
  - {name: Ruth, traits: {Stubborn: 4}}
  - {name: Tall Man, npc: true, traits: {Patient: 4}}
script: |
  GM: conflict cool Ruth vs Tall Man
  Ruth: bring Stubborn rolled 6 5 3 1
  Tall Man: bring Patient rolled 5 4 4 4
