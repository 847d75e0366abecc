# Rolled damage against low limits, on both sides: where one blow can overflow twice.
game: turbopulp
title: Overflow
rules: {stress: true, npc-stress: true, damage: d6}
characters:
  - {name: Mara, skills: {Ferocity: Good, Audacity: Fair}}
  - {name: Ivo, skills: {Tinkering: Good, Audacity: Fair}}
  - {name: Lio, skills: {Daring: Good, Audacity: Fair}}
  - {name: Brute, npc: true, stress-limit: 2, withstands: 2}
script: |
  GM: threat Brute
  GM: threat Brute
