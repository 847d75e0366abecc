game: turbopulp
title: Lose something dear
characters:
  - name: Mara
    skills: {Ferocity: Great, Daring: Fair, Tinkering: Fair}
    conditions: [hurt]
    notes: Carries her father's compass.
script: |
  GM: threat A Rifleman
  GM: threat The Rope Bridge
  GM: fit hurt, maimed, sacrifice, concession
  Mara: roll Ferocity against A Rifleman rolled 10 2 -- He fires as he falls. The shot strikes her coat pocket.
lesson:
  aim: Stay in, at full strength
  steps:
    - coach: >
        More Harm, and Hurt is already marked. A Sacrifice costs you something that you love, but
        lowers no roll. Mark it, and name the loss: her father’s compass, say.
      right: mark sacrifice -- Her father's compass
      wrong:
        mark maimed: Maimed takes 1 off every roll, and there is still the bridge to cross. Mark Sacrifice.
        mark concession: Concession gets you away safely, but you lose the conflict. Mark Sacrifice.
      reply: |
        GM: approve
  success: >
    The GM agrees that it hurts. Two more Conditions bring trouble instead: Exile makes you
    hunted, and Intervention adds a new enemy.
