# Ruth can match this Challenge die for die, or Take the Advantage with her 6.
game: ill-harvest
title: An opening
characters:
  - {name: Ruth, traits: {Stubborn: 4}}
  - {name: Tall Man, npc: true, traits: {Patient: 6}}
script: |
  GM: conflict cool Ruth vs Tall Man
  GM: order Tall Man, Ruth
  Ruth: bring Stubborn rolled 6 3 2 1
  Tall Man: bring Patient rolled 5 4 3 3 2 2
  Tall Man: challenge Ruth with 3 2
