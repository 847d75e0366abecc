# A stolen serum, a runaway train and one loyal mechanic, who is played by a bot.
game: turbopulp
title: The Tiger Express
rules: {foe-sheets: open}
characters:
  - name: Mara
    skills: {Audacity: Good, Daring: Great, Ferocity: Great, Flair: Fair}
    traits: [Pit Fighter, Never Leaves a Friend]
    intervention: The Railway Police
    notes: A prizefighter who would not take a dive. Carries her father's compass.
  - name: Ivo
    bot: sound
    skills: {Audacity: Fair, Daring: Fair, Tinkering: Good}
    traits: [Pockets Full of Wire]
    intervention: Hill Bandits
    notes: Her mechanic. Devoted to a clockwork sparrow.
  - {name: The Conductor, npc: true, withstands: 3, notes: Has never let anyone ride free.}
  - {name: The Tiger, npc: true, withstands: 4, notes: Travels first class.}
  - {name: Madame Zero, npc: true, withstands: 4, notes: Sells cures to the highest bidder.}
quest:
  difficulties:
    - name: Matinee
      about: Easy. The heroes nearly always win.
      characters:
        Mara: {skills: {Audacity: Good, Daring: Great, Ferocity: Superb, Flair: Fair}}
    - name: Main feature
      about: Fair. Spend a Trait before it is too late.
    - name: Cliffhanger
      about: Hard. Madame Zero mostly gets away.
      characters:
        Madame Zero: {withstands: 6}
  fights:
    - title: The platform
      story: >
        Madame Zero has stolen the only serum for the fever in Port Sorrow,
        and her private train is pulling out. You have no tickets.
      script: |
        GM: threat The Conductor
        GM: threat A Luggage Cart
        GM: threat A Moving Train -- The whistle screams. Get aboard!
        GM: fit hurt, concession
      setback: You miss the train, and have to drop onto it from a bridge.
    - title: The dining car
      story: >
        The way forward lies through the dining car. It has one passenger,
        who has finished the beef and is looking at Ivo.
      script: |
        GM: scene
        GM: threat The Tiger
        GM: threat A Furious Waiter
        GM: threat A Burning Tablecloth -- The lamp goes over. Get to the far door!
        GM: fit sacrifice, concession
      setback: You leave by the window, and go on along the roof.
    - title: The footplate
      story: >
        Madame Zero stands on the engine, the serum in one hand and the brake lever in the other.
        Ahead, the viaduct is unfinished.
      script: |
        GM: scene
        GM: threat Madame Zero
        GM: threat The Stoker
        GM: threat The Broken Brake -- One mile of track is left. Take the serum, and stop the train!
        GM: fit hurt, maimed, concession
  won: >
    The engine stops with its nose over the gorge. By morning the serum is in Port Sorrow.
    Of Madame Zero there is only a glove.
  lost: >
    A parachute opens over the gorge, and the serum drifts away beneath it.
    Is this the end for our heroes? Come back next week!
