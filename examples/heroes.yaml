# Three heroes, each Good at one skill and with one Trait, against six plain obstacles.
game: turbopulp
title: Three heroes
characters:
  - {name: Mara, skills: {Ferocity: Good, Audacity: Fair}, traits: [Pit Fighter]}
  - {name: Ivo, skills: {Tinkering: Good, Audacity: Fair}, traits: [Inventor]}
  - {name: Lio, skills: {Daring: Good, Audacity: Fair}, traits: [Aerialist]}
script: |
  GM: threat Guard
  GM: threat Guard
  GM: threat Guard
  GM: threat Guard
  GM: threat Guard
  GM: threat Guard
