# Three heroes, a stolen relic, and an airship that lands at dawn, one way or another.
# An evening for three players, ready to run: the GM starts with the notebook's first page.
game: turbopulp
title: The Sky Reliquary
rules: {stress: true, scars: true, damage-bonus: 2}
characters:
  - name: Mara Quill
    skills: {Audacity: Good, Daring: Good, Ferocity: Great, Flair: Fair}
    traits: [Pit Fighter, Never Leaves a Friend]
    weapon: one-handed
    luck: 2
    intervention: The Red Sashes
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
  - name: Deckhand
    npc: true
    weapon: two-handed
    withstands: 3
    notes: Six feet of sailor and eight of boathook. There is always another.
    secret: Nobody has told the crew that there is only one parachute.
  - name: The Bosun
    npc: true
    weapon: two-handed
    withstands: 5
    notes: Uses the spare anchor as a pointer.
    secret: Terrified of heights. Anyone who makes him look down has the better of him.
  - name: Sister Vesper
    npc: true
    hidden: true
    weapon: two-handed
    piercing: 1
    withstands: 4
    notes: A sharpshooter in a grey habit.
    secret: She guards the relic, not the Baron, who has told her that he is taking it home. Show her his orders and she turns.
  - name: The Duelling Club
    npc: true
    hidden: true
    weapon: two-handed
    withstands: 5
    notes: Five cadets, with one scar each and sabres to spare.
    secret: Honour makes them attack one at a time. Each hit disposes of one, preferably into the cake.
  - name: The Iron Stoker
    npc: true
    hidden: true
    weapon: two-handed
    withstands: 8
    notes: Nine feet tall, with a furnace for a heart.
    secret: Built from Ivo's stolen drawings for the sparrow. It loses a part with each hit, and chirps as it falls.
  - name: The Kestrels
    npc: true
    hidden: true
    weapon: two-handed
    piercing: 1
    withstands: 7
    notes: The Baron's marines, on silk wings, with harpoons.
    secret: They hang from lines paid out from the keel. One winch holds them all.
  - name: Baron Kessler
    npc: true
    hidden: true
    weapon: two-handed
    piercing: 1
    armour: 1
    stress-limit: 5
    withstands: 6
    notes: Owns the airship, the relic and several judges. Fights with a copper lance.
    secret: He insured Port Candela last week, all of it. He wears rubber boots and the only parachute, and cannot resist explaining.
notebook:
  # A page keeps its line breaks, so each paragraph is one line.
  - title: Running this evening
    private: true
    text: |
      ## The truth

      The Reliquary of Saint Elmo draws lightning. For three hundred years it has sat on a rock off Port Candela, and the town has never been struck. Baron Kessler has stolen it, and insured the town. **At dawn he will crash the Halcyon on the powder magazine, with a thunderstorm in tow.** His guests, his crew and Sister Vesper know nothing.

      ## The scenes

      The first has begun: read it out, with *The telegram*. Run the others in order, and let people talk before they roll. Share each handout after its scene, **win or lose**.

      1. **The mooring mast.** *Lost:* they catch a trailing rope, and are hauled in with the laundry. They must attend the ball dressed as waiters.
      2. **The ballroom.** Share *The Baron's orders*. Won, they pick it from the captain's pocket.
         *Lost:* they are locked in the coal bunker, where it has been sent down to be burnt.
      3. **The engine room.** Share *The policy*, from the safe behind the boiler. Won, they slow the ship.
         *Lost:* the safe bursts, and so does the rudder chain. She can never be steered again.
      4. **The empty shrine.** No fight. Let them win Sister Vesper over, with the papers or a test of Flair. Share *The saint's instructions*. If she turns, she shoots the Deckhand out of each scene that is left: remove him. If not, she drops the card as she goes.
      5. **Under the keel.** *Lost:* they reach the top as prisoners, so that the Baron can gloat. Ask what he takes from each, and how they slip the ropes.
      6. **The eye of the storm.** Then read an ending.

      ## Keeping it moving

      Pass the dice round, and make every hit change the picture: a foe who withstands six loses a hat, a weapon, a foothold. Each scene says which Conditions fit; allow another if a player makes a case.

      Scenes 3 and 5 begin a new Chapter, which clears Conditions and Stress. Before 2 and 6, have everyone rest. A hero who is Doomed then is asked to clear a Condition, and the scene goes on when they have. If a hero dies, the scenes go on without them; add Beppo for that player. With fewer than three players, share the spare heroes out.

      ## Endings

      **Won.** The Reliquary tumbles into the sea, and the whole storm dives after it. The Halcyon settles on the beach with the band still playing. Far out, one parachute drifts towards a shark.

      **Lost.** You ring the ship's bell all the way down, and Port Candela runs for the hills. Everyone lives to watch it burn. But the Baron must collect in person, in Zurich, on Friday, and you have his policy. *To be continued!*
  - title: The telegram
    text: |
      SAINT ELMO STOLEN FROM HIS ROCK STOP LEAVES MIDNIGHT ON AIRSHIP HALCYON STOP BAROMETER FALLING STOP TOWN CAN PAY ELEVEN CROWNS AND A GOAT STOP PLEASE HURRY

      *Harbourmistress, Port Candela*
  - title: The Baron's orders
    private: true
    text: |
      *To the Captain. Burn this.*

      1. Steer **through** the storm, slowly, until it follows.
      2. At five, lash the wheel for the powder magazine at Port Candela.
      3. Keep the band playing.
      4. Tell the nun that we are taking it home.
      5. Keep everyone from the safe in the engine room.

      Your parachute is in the post. *K.*
  - title: The policy
    private: true
    text: |
      **The Prudent Burgher Assurance Company, Zurich**

      | Insured | Against | For |
      | --- | --- | --- |
      | Port Candela, the whole of | lightning | 9,000,000 crowns |
      | One airship, with guests | the same | 400,000 crowns |
      | One nun | the same | 12 crowns |

      Payable to Baron Kessler, in person. The premium is slight, as the town has never once been struck.
  - title: The saint's instructions
    private: true
    text: |
      *A prayer card, worn soft.*

      > Where I am lifted, fire will fall.
      > Keep me low, and far from all.
      > When thy hair stands, count to three,
      > Then give my bones unto the sea.

      On the back, in pencil: *He means it about the three.*
scenes:
  - title: The mooring mast
    text: >
      Midnight! The airship Halcyon is casting off with the Reliquary of Saint Elmo in her hold, and you
      are forty feet of ladder short. Searchlights swing. A whistle shrills. Above you, two large
      sailors reach for their boathooks, and a larger one picks up an anchor.
    script: |
      GM: threat Deckhand
      GM: threat Deckhand
      GM: threat The Bosun
      GM: threat The Rising Gangway -- Get aboard on your feet, before the last rope drops!
      GM: fit hurt, maimed, concession
  - title: The ballroom
    text: >
      A mile above the sea, two hundred guests are waltzing on a floor of glass. The captain keeps patting
      a letter in his pocket, and he is not enjoying his champagne. You are three steps from him when
      a bullet snips the cherry from your drink. There is a nun in the chandelier.
    script: |
      GM: scene
      GM: threat Sister Vesper
      GM: threat The Duelling Club
      GM: threat Panicking Guests
      GM: threat The Cracking Floor -- Get that letter, and get out of the room!
      GM: fit sacrifice, intervention, concession
  - title: The engine room
    text: >
      Chapter Two! Down among the pistons, every needle is in the red, and thunder is keeping pace
      outside. Behind the boiler stands a safe. In front of it, something that you took for a second
      boiler puts down its shovel, and tilts its head exactly like Ivo's sparrow.
    script: |
      GM: chapter
      GM: threat The Iron Stoker
      GM: threat Deckhand
      GM: threat Scalding Steam
      GM: threat The Baron's Safe -- Crack the safe and slow the ship, before the boiler bursts!
      GM: fit hurt, sacrifice, concession
  - title: The empty shrine
    text: >
      In the hold, forty candles burn round a velvet cushion with a dent in it. Blue sparks crawl up
      a brand-new copper cable, and out through the roof. Sister Vesper kneels with her back to you,
      loading her rifle. “He told me that it would not be moved,” she says. “You have until I finish.”
  - title: Under the keel
    text: >
      Chapter Three! The ladders have been cut, so the only way to the top of the ship is round the
      outside. You are hanging from the keel by your fingers, with the rain going sideways, when
      seven shapes drop out of the cloud and spread their wings.
    script: |
      GM: chapter
      GM: threat The Kestrels
      GM: threat Deckhand
      GM: threat The Port Propeller
      GM: threat Ice on the Rigging -- Reach the top as free heroes!
      GM: fit hurt, maimed, concession
  - title: The eye of the storm
    text: >
      Dawn, and the roofs of Port Candela dead ahead! On the very spine of the ship, the Reliquary blazes
      at the top of a copper mast. The Baron stands beneath it, buckling his parachute. “Do you know,”
      he calls, “I had been afraid that nobody would see this.” Your hair begins to stand on end.
    script: |
      GM: scene
      GM: threat Baron Kessler
      GM: threat Deckhand
      GM: threat Lightning
      GM: threat The Copper Mast -- Give the saint to the sea, or Port Candela burns!
      GM: fit sacrifice, intervention, concession
script: |
  GM: run The mooring mast
