# Four townsfolk and three troubles, in a Kansas town where it has been October for a year.
# An evening's play, or the start of a campaign.
game: ill-harvest
title: Harlan Crossing
characters:
  - name: Ruth Amsel
    traits: {Knows Every Back Road: 3, Stubborn: 2, The Mail Goes Through: 2}
    notes: Carried the mail before the Storm. Still does, on a mule, though nobody is sure who writes it.
  - name: Doc Okafor
    traits: {Steady Hands: 3, Seen Worse in Cattle: 2, Nobody Else Dies: 2}
    notes: The county's vet, and now its only doctor.
  - name: Wendell Pike
    cool: 2/3
    traits: {Fixes Anything: 3, Deer Rifle: 2, Heard the Storm Speak: 2}
    notes: Strips and rebuilds the same dead tractor every week.
  - name: June Varga
    traits: {Runs Like a Jackrabbit: 3, Lies Easily: 2, Find My Mother: 3}
    notes: Sixteen. Her mother walked into the north field on the night of the Storm.
  - name: The Tall Man
    npc: true
    cool: 4
    traits: {Patient: 4, Knows Your Name: 3, Fair Dealer: 2}
    notes: Waits by the grain elevator at dusk, hat in hand, offering to buy things.
    secret: He pays in seed that really grows. He buys names, and those who sell are slowly forgotten. Open with a Cool conflict.
  - name: The Scarecrows
    npc: true
    blood: 2
    traits: {One Row Closer: 3, Baling Wire: 3, Feel Nothing: 2}
    notes: There were five in the north field. There are nine.
    secret: One for each name sold. The newest wears June's mother's coat. They chase (Breath) before they cut (Blood).
  - name: Deputy Crale
    npc: true
    traits: {The Only Law Left: 3, Frightened Men Behind Him: 3, Shotgun: 2}
    notes: Holds the key to the co-op's stores, and decides who eats.
    secret: He has been selling the names of people in his cells. He can still be shamed.
script: |
  GM: say -- Dusk at Harlan Crossing. A letter has come for someone whom nobody remembers, though her house is on Main Street and her stove is warm.
