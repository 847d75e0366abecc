game: turbopulp
title: Face your Doom
rules: {foe-sheets: open}
characters:
  - name: Mara
    skills: {Ferocity: Great, Daring: Fair, Tinkering: Fair}
    conditions: [hurt, sacrifice, exile, intervention]
  - {name: The Baron, npc: true, withstands: 2}
script: |
  GM: threat The Baron
  Mara: roll Ferocity rolled 10 4 -- Steel rings on steel, at the very edge of the roof.
lesson:
  aim: Win on your last legs
  steps:
    - coach: >
        This is your fifth Condition, and five make you Doomed. One of the two that are left
        gives up the fight. Mark the other.
      right: mark maimed
      otherwise: Concession gets you away alive, which is often wise. But the Baron wins. Mark Maimed.
    - coach: The Doomed add 2 to every roll, but their next Condition kills. Roll your best skill.
      right: roll Ferocity rolled 7 6
      wrong:
        test: A Test is for when nothing can hurt you, and it removes no obstacle. Choose Roll.
      otherwise: Less than a Strong Hit is fatal now. Ferocity is your best chance, with no modifier.
      reply: |
        GM: scene -- Dawn. Mara wakes in a hayloft, bandaged by somebody kind.
    - coach: You won. In a new scene the Doomed clear one Condition. Clear the one that lowers your rolls.
      right: clear maimed
      otherwise: Doom lifts either way, but Maimed still takes 1 off every roll. Clear that.
  success: Doom has lifted. The other four stay until the Chapter ends, so Harm adds up from fight to fight.
