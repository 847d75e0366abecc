# Four dice each, but Ruth has a Trait in reserve that she could Exhaust for.
game: ill-harvest
title: A Trait in reserve
rules: {opening-traits: 1}
characters:
  - {name: Ruth, traits: {Stubborn: 4, Back Roads: 2}}
  - {name: Tall Man, npc: true, traits: {Patient: 4}}
script: |
  GM: conflict cool Ruth vs Tall Man
  Ruth: bring Stubborn
  Tall Man: bring Patient
