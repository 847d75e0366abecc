game: ill-harvest
title: Win the conflict
rules: {foe-sheets: open}
characters:
  - {name: Ruth, traits: {Knows Every Back Road: 3}}
  - {name: The Stranger, npc: true, traits: {Cold Eyes: 2}}
script: |
  GM: conflict cool Ruth vs Stranger -- A stranger blocks the road. Can Ruth stare him down?
  Stranger: bring Cold Eyes rolled 4 3
  Ruth: bring Knows Every Back Road rolled 6 3 1
lesson:
  aim: Bid more than he holds
  steps:
    - coach: >
        Your turn to Challenge, with one die or two. Whoever cannot reach it is out.
        Add up his dice, and put forward more.
      right: challenge Stranger with 6 3
      wrong:
        challenge Stranger with 6 1: That is 7, and his 4 + 3 matches it. A match is enough to Answer, so bid higher.
        pass: Passing keeps your dice, but gives him the turn. You can win right now.
        side with Stranger: That ends the conflict by joining him. You can win it right now.
        yield: Yielding gives the conflict up. You can win right now.
      otherwise: He can Answer that, since his dice add up to 7. Put forward 8 or more.
      reply: |
        Stranger: answer all -- He opens his mouth, and finds nothing in it.
    - coach: >
        You won, and the winner may hit the loser. Upset him, which costs him a point of Cool,
        his nerve. Or spare him: either will do.
      right: [upset Stranger, spare]
      reply: |
        Stranger: shed cool -- He puts his hat back on, and walks into the corn.
  success: >
    Then he paid 1 Cool for his Pain. That is a whole conflict: take turns to Challenge and Answer,
    until one side is out.
