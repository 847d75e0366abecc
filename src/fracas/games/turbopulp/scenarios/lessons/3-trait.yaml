game: turbopulp
title: Spend a Trait
characters:
  - {name: Mara, skills: {Ferocity: Great, Daring: Fair, Tinkering: Fair}, traits: [Pit Fighter]}
script: |
  GM: threat The Strongman
  GM: fit hurt, maimed, concession
  Mara: roll Ferocity rolled 9 8 -- She swings. He catches her fist like a tossed apple.
lesson:
  aim: Turn a Miss into a Hit
  steps:
    - coach: >
        Your 6 beat neither die. That is a Miss: you suffer Harm and are out of the fight.
        But a Trait lifts a result one step. Use yours.
      right: use Pit Fighter
      otherwise: The Miss stands, so Mara is out and the Strongman is not. Use Pit Fighter instead.
    - coach: Now it is a Weak Hit. He goes down, and you stay in. Mark the gentlest Condition.
      right: mark hurt
      otherwise: That one costs you something. Hurt changes no roll, and keeps you in.
  success: Each Trait works once a scene. It can make a Weak Hit Strong, too, but a Miss needs it more.
