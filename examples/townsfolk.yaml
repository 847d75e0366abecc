# Three townsfolk with five dice each, against one horror that goes first.
game: ill-harvest
title: Three townsfolk
characters:
  - {name: Horror, npc: true, traits: {Hunger: 8, Claws: 7}}
  - {name: Ruth, traits: {Stubborn: 3, Back Roads: 2}}
  - {name: Doc, traits: {Steady Hands: 3, Seen Worse: 2}}
  - {name: June, traits: {Quick: 3, Lies Easily: 2}}
script: |
  GM: conflict blood Horror vs Ruth, Doc, June
