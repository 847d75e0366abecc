# Carry one letter across the county by night, past three things that want it.
game: ill-harvest
title: The last letter
rules: {foe-sheets: open}
characters:
  - name: Ruth
    traits: {Knows Every Back Road: 3, Stubborn: 3, The Mail Goes Through: 2, Tyre Iron: 2}
    notes: Carried the mail before the Storm, and still does.
  - name: The Scarecrow
    npc: true
    traits: {One Row Closer: 4, Baling Wire: 4}
    notes: It was in the north field this morning.
  - name: The Dog
    npc: true
    traits: {Too Many Teeth: 4, Hungry: 3}
    notes: It still wears the Hallorans' collar.
  - name: The Tall Man
    npc: true
    traits: {Patient: 4, Knows Your Name: 4}
    notes: Waits at dusk, hat in hand, offering to buy things.
quest:
  difficulties:
    - name: Dusk
      about: Easy. You should get there.
      characters:
        The Scarecrow: {traits: {One Row Closer: 3, Baling Wire: 3}}
        The Dog: {traits: {Too Many Teeth: 3, Hungry: 3}}
        The Tall Man: {traits: {Patient: 4, Knows Your Name: 3}}
    - name: Nightfall
      about: Fair. Spend your Breath with care.
    - name: Dead of night
      about: Hard. Most letters never arrive.
      characters:
        The Dog: {traits: {Too Many Teeth: 5, Hungry: 4}}
        The Tall Man: {traits: {Patient: 5, Knows Your Name: 4}}
  fights:
    - title: The north field
      story: >
        One letter is left in the bag. It is for June Varga, from a mother who has been gone a year.
        The short way lies through the corn.
      script: |
        GM: conflict breath Scarecrow vs Ruth -- The scarecrow climbs down. Can Ruth outrun it?
      setback: It takes the mule, and Ruth crawls out of the corn alone.
    - title: The creek
      story: >
        The bridge is out, so she wades. On the far bank something is drinking,
        and it does not lift its head like a dog.
      script: |
        GM: scene
        GM: conflict blood Dog vs Ruth -- It smells the letter. Does Ruth reach the bank?
      setback: She comes to in the shallows, bleeding, with the letter still in her fist.
    - title: The gate
      story: >
        A lamp burns at the Varga place. At the gate a tall man takes off his hat.
        He would like to buy that letter.
      script: |
        GM: scene
        GM: conflict cool Tall Man vs Ruth -- He names a very fair price. Does Ruth sell?
  won: >
    June reads it twice on the porch, then sets a second place at the table.
    Far out in the corn, someone starts walking home.
  lost: >
    Ruth wakes at home with a pocket full of good seed. She has a feeling
    that there was a girl once, out on the Varga road.
