game: ill-harvest
title: Pay for your Pain
characters:
  - {name: Ruth, pain: 3, breath: 2/3, traits: {Stubborn: 2, Tyre Iron: 3}}
script: |
  GM: reckon -- The dog is gone. Ruth sits down in the road, and starts to shake.
lesson:
  aim: Shed 3 Pain in one go
  steps:
    - coach: >
        After a conflict you pay for your Pain. A point of Cool sheds 3, a point of Breath 2,
        and a point of Blood only 1. Pay as little as you can.
      right: shed cool
      wrong:
        shed breath: Breath sheds only 2, so you would have to pay again. Cool sheds all 3.
        shed blood: Blood sheds only 1, and it is your life. Cool sheds all 3.
  success: >
    With Cool, Breath or Blood at 0, you lose any conflict of that kind. Between a quest’s
    fights, Force the Question (under More) can win a point back.
