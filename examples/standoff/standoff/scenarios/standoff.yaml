# Two gunslingers, one street, and a clock about to strike. Push your luck, or fire first.
game: standoff
title: Noon at Dry Fork
characters:
  - name: Josie
  - name: The Marshal
    npc: true
script: |
  GM: standoff -- The street empties.
