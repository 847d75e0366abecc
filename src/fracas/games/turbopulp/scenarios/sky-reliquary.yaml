# Three heroes, a stolen relic, and an airship that lands in an hour, one way or another.
# An adventure in three scenes, with Stress and Scars.
game: turbopulp
title: The Sky Reliquary
rules: {stress: true, scars: true}
characters:
  - name: Mara Quill
    skills: {Audacity: Good, Daring: Good, Ferocity: Great, Flair: Fair}
    traits: [Pit Fighter, Never Leaves a Friend]
    weapon: one-handed
    luck: 2
    intervention: The Red Sashes
    notes: Fought for prize money until she won a bout that she was paid to lose. Carries her father's compass.
  - name: Ivo Brandt
    skills: {Audacity: Fair, Daring: Fair, Shenanigans: Good, Tinkering: Superb}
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
    notes: There is always another.
    secret: "Scene 1, the mooring mast: two Deckhands and a plain obstacle, The Rising Gangway."
  - name: Sister Vesper
    npc: true
    weapon: two-handed
    piercing: 1
    withstands: 2
    notes: A sharpshooter in a grey habit.
    secret: "Scene 2, the ballroom: she fires from the chandelier. Add Panicking Guests. She guards the relic, not the Baron, and can be turned."
  - name: Baron Kessler
    npc: true
    weapon: one-handed
    armour: 1
    stress-limit: 5
    withstands: 3
    notes: Owns the airship, the relic and several judges.
    secret: "Scene 3, on top of the envelope, in a storm: the Baron, a Deckhand and Lightning. The relic draws it."
script: |
  GM: say -- Midnight, at the mooring mast. The airship Halcyon is casting off with the Reliquary of Saint Elmo in her hold, and you are forty feet of ladder short.
  GM: threat Deckhand
  GM: threat Deckhand
  GM: threat The Rising Gangway
