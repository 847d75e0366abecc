# Two equals, five dice each.
game: ill-harvest
title: A duel
characters:
  - {name: Ruth, traits: {Stubborn: 5}}
  - {name: Tall Man, npc: true, traits: {Patient: 5}}
script: |
  GM: conflict cool Ruth vs Tall Man
  Ruth: bring Stubborn
  Tall Man: bring Patient
