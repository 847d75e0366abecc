# A stolen relic, a wicked baron, and an airship that lands at dawn, one way or another.
# An evening for two to five players, ready to run.
game: turbopulp
title: The Sky Reliquary
picture: art/cover.webp
pitch: |
  1926! The bones of Saint Elmo have been stolen from their rock off Port Candela. At midnight they leave on the airship Halcyon, with two hundred guests, a dance band, and the worst man in Europe.

  The town can pay you almost nothing. The barometer is falling.

  Make a hero who would jump for the last rope: someone with a past, a grudge, and one thing that they could not bear to lose.
examples:
  skills: [Piloting, Fencing, Languages, Card Sharping, Medicine, Climbing]
  traits:
    [Pit Fighter, Former Aerialist, Invited Everywhere, Pockets Full of Wire, Never Leaves a Friend,
     Wanted in Four Countries, Raised by Nuns, Crack Shot, Master of Disguise, No Head for Heights]
  characters:
    - name: Mara Quill
      skills: {Audacity: Good, Daring: Good, Ferocity: Great, Flair: Fair}
      traits: [Pit Fighter, Never Leaves a Friend]
      weapon: one-handed
      luck: 2
      notes: Fought for prize money until she won a bout that she was paid to lose. Carries her father's compass.
    - name: Ivo Brandt
      skills: {Audacity: Fair, Daring: Fair, Shenanigans: Good, Tinkering: Great}
      traits: [Built This Very Engine, Pockets Full of Wire]
      armour: 1
      luck: 2
      notes: Designed the airship, and was never paid. Devoted to a clockwork sparrow.
    - name: Contessa Lio
      skills: {Audacity: Fair, Daring: Great, Flair: Great, Shenanigans: Great}
      traits: [Invited Everywhere, Former Aerialist]
      luck: 3
      notes: Not a contessa. Travels with Beppo, her elderly and long-suffering forger.
    - name: Dash Okonkwo
      skills: {Audacity: Good, Daring: Great, Flair: Fair, Tinkering: Good}
      traits: [Flew the Night Mail, Walks Away from Crashes]
      weapon: one-handed
      luck: 2
      notes: Has taken off in eleven aeroplanes, and landed in nine. Wears a lucky scarf.
    - name: Professor Wren
      skills: {Audacity: Fair, Flair: Good, Shenanigans: Great, Tinkering: Good}
      traits: [Has Read About This, Steel-Ribbed Umbrella]
      armour: 1
      luck: 3
      notes: Seventy, and the world's authority on saints' knuckles. Her life's work is in her handbag.
rules: {stress: true, scars: true, damage-bonus: 2}
characters:
  - name: The Harbourmistress
    npc: true
    hidden: true
    notes: Has rowed across the bay to make sure that you got her telegram.
    secret: The goat is hers, and she is fond of it. She knows that the Baron's agent measured the powder magazine last week.
  - name: Deckhand
    npc: true
    hidden: true
    weapon: two-handed
    withstands: 3
    notes: Six feet of sailor and eight of boathook. There is always another.
    secret: Nobody has told the crew that there is only one parachute.
  - name: The Bosun
    npc: true
    hidden: true
    weapon: two-handed
    withstands: 4
    notes: Uses the spare anchor as a pointer.
    secret: Terrified of heights. Anyone who makes him look down has the better of him.
  - name: Captain Oriel
    npc: true
    hidden: true
    notes: Thirty years in the air, and has never before been sick.
    secret: The Baron holds his gambling debts. He will not hand the letter over, but he would love to be robbed of it.
  - name: Sister Vesper
    npc: true
    hidden: true
    weapon: two-handed
    piercing: 1
    withstands: 3
    notes: A sharpshooter in a grey habit.
    secret: She guards the relic, not the Baron, who has told her that he is taking it home. Show her his orders and she turns.
  - name: The Duelling Club
    npc: true
    hidden: true
    weapon: two-handed
    withstands: 3
    notes: Cadets, with one scar each and sabres to spare.
    secret: Honour makes them attack one at a time. Each hit disposes of one, preferably into the cake.
  - name: The Iron Stoker
    npc: true
    hidden: true
    picture: art/iron-stoker.webp
    weapon: two-handed
    withstands: 4
    notes: Nine feet tall, with a furnace for a heart.
    secret: Built from the stolen drawings for a clockwork sparrow. It loses a part with each hit, and chirps as it falls.
  - name: The Kestrels
    npc: true
    hidden: true
    weapon: two-handed
    piercing: 1
    withstands: 4
    notes: The Baron's marines, on silk wings, with harpoons.
    secret: They hang from lines paid out from the keel. One winch holds them all.
  - name: Baron Kessler
    npc: true
    hidden: true
    picture: art/baron.webp
    weapon: two-handed
    piercing: 1
    armour: 1
    stress-limit: 5
    withstands: 7
    notes: Owns the airship, the relic and several judges. Fights with a copper lance.
    secret: He insured Port Candela last week, all of it. He wears rubber boots and the only parachute, and cannot resist explaining.
notebook:
  - {title: Running this evening, file: pages/running.md, private: true}
  - title: Lines and veils
    open: true
    text: |
      This story has great heights, fire, swordplay, and a town in peril.

      Add anything that you want kept out of it (a line) or off stage (a veil). No name goes with what you add.
  - title: Clues
    open: true
    text: |
      What is the Baron up to? Anyone may add to this.

      - Port Candela has never once been struck by lightning.
  - {title: The telegram, file: pages/telegram.md, private: true}
  - {title: The Baron's orders, file: pages/orders.md, picture: art/chart.webp, private: true}
  - {title: The policy, file: pages/policy.md, private: true}
  - {title: The saint's instructions, file: pages/instructions.md, private: true}
scenes:
  - title: Eleven crowns and a goat
    cast: [The Harbourmistress]
    text: >
      Twenty to midnight, in the café at the airfield gate. Each of you has had the same telegram, and
      each had thought that you were the only one. The woman who sent it is wringing out her hat. The
      goat is eating the tablecloth. Outside, something the size of a cathedral starts its engines.
    script: |
      GM: share The telegram
  - title: The mooring mast
    picture: art/mooring-mast.webp
    text: >
      Midnight! The airship Halcyon is casting off with the Reliquary of Saint Elmo in her hold, and you
      are forty feet of ladder short. Searchlights swing. A whistle shrills. Above you, a large sailor
      reaches for his boathook, and a larger one picks up an anchor.
    script: |
      (3 players) GM: set The Bosun withstands 6
      (4 players) GM: set The Bosun withstands 10
      (5+ players) GM: set The Bosun withstands 12
      GM: threat The Bosun -- Get aboard on your feet, before the last rope drops!
      GM: threat Deckhand
      GM: threat The Rising Gangway
      (3+ players) GM: threat Deckhand
      (4+ players) GM: threat Searchlights
      (5+ players) GM: threat Deckhand
      GM: fit hurt, concession
  - title: The cloakroom
    cast: [Captain Oriel]
    text: >
      You get your breath back among two hundred fur coats, any of which might fit. A waltz comes
      through the wall. Then the door opens, and a man in gold braid backs in, takes a long pull from a
      flask, and sees you. “Ah,” he says. “You will be guests. Can any of you swim?”
  - title: The ballroom
    picture: art/ballroom.webp
    text: >
      A mile above the sea, two hundred guests are waltzing on a floor of glass. The captain keeps patting
      a letter in his pocket, and he is not enjoying his champagne. You are three steps from him when
      a bullet snips the cherry from your drink. There is a nun in the chandelier.
    script: |
      (3 players) GM: set The Duelling Club withstands 6
      (4 players) GM: set The Duelling Club withstands 8
      (5+ players) GM: set The Duelling Club withstands 11
      GM: threat Sister Vesper -- Get that letter, and get out of the room!
      GM: threat The Duelling Club
      GM: threat The Cracking Floor
      (3+ players) GM: threat Panicking Guests
      (4+ players) GM: threat Deckhand
      (5+ players) GM: threat The Falling Chandelier
      GM: fit intervention, concession
  - title: Burn this
    text: >
      Somewhere dark, below the dancing. One of you has a match, and one of you has the captain's
      letter, with a chart folded inside it. The deck tilts. The ship is turning, and the thunder,
      which was to port, is now dead ahead.
    script: |
      GM: share The Baron's orders
  - title: The engine room
    picture: art/engine-room.webp
    text: >
      Chapter Two! Down among the pistons, every needle is in the red, and thunder is keeping pace
      outside. Behind the boiler stands a safe. In front of it, something that you took for a second
      boiler puts down its shovel, and tilts its head exactly like a sparrow.
    script: |
      GM: chapter
      (3 players) GM: set The Iron Stoker withstands 8
      (4 players) GM: set The Iron Stoker withstands 10
      (5+ players) GM: set The Iron Stoker withstands 13
      GM: threat The Iron Stoker -- Crack the safe and slow the ship, before the boiler bursts!
      GM: threat Deckhand
      GM: threat The Baron's Safe
      (3+ players) GM: threat Scalding Steam
      (4+ players) GM: threat Deckhand
      (5+ players) GM: threat The Flywheel
      GM: fit sacrifice, concession
  - title: The empty shrine
    picture: art/shrine.webp
    cast: [Sister Vesper]
    text: >
      You read what was in the safe by the light of forty candles, which burn in the hold round a velvet
      cushion with a dent in it. Blue sparks crawl up a brand-new copper cable, and out through the roof.
      Sister Vesper kneels with her back to you, a prayer card beside her, loading her rifle. “He told
      me that it would not be moved,” she says. “You have until I finish.”
    script: |
      GM: share The policy
      GM: share The saint's instructions
  - title: Under the keel
    picture: art/keel.webp
    text: >
      Chapter Three! The ladders have been cut, so the only way to the top of the ship is round the
      outside. You are hanging from the keel by your fingers, with the rain going sideways, when
      a flight of shapes drops out of the cloud and spreads its wings.
    script: |
      GM: chapter
      (3 players) GM: set The Kestrels withstands 9
      (4 players) GM: set The Kestrels withstands 11
      (5+ players) GM: set The Kestrels withstands 14
      GM: threat The Kestrels -- Reach the top as free heroes!
      GM: threat Deckhand
      GM: threat The Port Propeller
      (3+ players) GM: threat Ice on the Rigging
      (4+ players) GM: threat Deckhand
      (5+ players) GM: threat A Downdraught
      GM: fit hurt, concession
  - title: The gloat
    picture: art/eye-of-the-storm.webp
    cast: [Baron Kessler]
    text: >
      On the very spine of the ship, the Reliquary blazes at the top of a copper mast. The Baron stands
      beneath it, buckling his parachute. “Do you know,” he calls, “I had been afraid that nobody would
      see this. We have six minutes. Ask me anything.”
  - title: The eye of the storm
    picture: art/eye-of-the-storm.webp
    text: >
      Dawn, and the roofs of Port Candela dead ahead! The Baron snaps his watch shut, and lowers his
      lance. Your hair begins to stand on end.
    script: |
      (3 players) GM: set Baron Kessler withstands 8
      (4 players) GM: set Baron Kessler withstands 11
      (5+ players) GM: set Baron Kessler withstands 13
      GM: threat Baron Kessler -- Give the saint to the sea, or Port Candela burns!
      GM: threat Lightning
      GM: threat The Copper Mast
      (3+ players) GM: threat Deckhand
      (4+ players) GM: threat The Gale
      (5+ players) GM: threat Deckhand
      GM: fit maimed, concession
  - title: Landfall, if they won
    name: Landfall
    text: >
      The Reliquary tumbles into the sea, and the whole storm dives after it. The Halcyon settles on the
      beach with the band still playing. Far out, one parachute drifts towards a shark. You are paid
      eleven crowns, and the goat.
  - title: Landfall, if they lost
    name: Landfall
    text: >
      You ring the ship's bell all the way down, and Port Candela runs for the hills. Everyone lives to
      watch it burn. But the Baron must collect in person, in Zurich, on Friday, and you have his
      policy. To be continued!
