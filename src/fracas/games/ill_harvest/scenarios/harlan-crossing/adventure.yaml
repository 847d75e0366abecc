# It has been October for a year, and a letter has come for a woman whom nobody remembers.
# An evening for two to five players, ready to run.
game: ill-harvest
title: Harlan Crossing
picture: art/cover.webp
pitch: |
  Since the Storm it has been October in Harlan Crossing. No engine runs, no road leads anywhere, and nothing would grow, until this month. Now there is bread.

  You live here. Tonight a letter has come for a woman whom nobody remembers, though her house is on Main Street and her stove is warm.

  Make someone ordinary, with a trade, a habit, and a person whom they would not leave behind.
examples:
  traits:
    [Knows Every Back Road, Steady Hands, Fixes Anything, Deer Rifle, Lies Easily, Stubborn,
     Sunday School Teacher, Owes Everybody, Heard the Storm Speak, Never Forgets a Face,
     Threw Hay All Summer, Nobody Else Dies]
  characters:
    - name: Ruth Amsel
      traits: {Knows Every Back Road: 3, Stubborn: 2, The Mail Goes Through: 2}
      notes: Carried the mail before the Storm. Still does, on a mule, though nobody is sure who writes it.
    - name: Doc Okafor
      traits: {Steady Hands: 3, Seen Worse in Cattle: 2, Nobody Else Dies: 2}
      notes: The county's vet, and now its only doctor.
    - name: June Varga
      traits: {Runs Like a Jackrabbit: 3, Lies Easily: 2, Find My Mother: 3}
      notes: Sixteen. Her mother walked out on the night of the Storm, and June cannot think of her name.
    - name: Wendell Pike
      traits: {Fixes Anything: 3, Deer Rifle: 2, Heard the Storm Speak: 2}
      notes: Strips and rebuilds the same dead tractor every week.
    - name: Miss Tull
      traits: {Taught Half This Town: 3, Never Forgets a Face: 3, Hickory Cane: 2}
      notes: Still calls the register each morning. Lately it has gaps in it.
characters:
  - name: Mrs Dunphy
    npc: true
    hidden: true
    traits: {Only Being Neighbourly: 3, Sure of Her Facts: 2, Cooks for Two: 1}
    notes: Has lived next door for thirty years, and says that it has always been empty.
    secret: She is not lying. She is Alma Reese's sister, and cannot think why she keeps cooking for two.
  - name: The Forgetting
    npc: true
    hidden: true
    traits: {It Hardly Matters: 3, What Did You Come In For: 3}
    notes: You had it a moment ago.
    secret: Play it as their own second thoughts. It is always very reasonable.
  - name: Deputy Crale
    npc: true
    hidden: true
    traits: {The Only Law Left: 3, Shotgun: 3, Somebody Had To: 2}
    notes: Holds the key to the co-op's stores, and decides who eats.
    secret: He sells the names of the people in his cells, and then forgets them too. He knows what he has done only from his receipts. He can still be shamed.
  - name: The Bread Line
    npc: true
    hidden: true
    traits: {Children at Home: 2, Rather Not Know: 2}
    notes: Your neighbours, holding empty sacks.
    secret: Each has an extra chair at home, and has guessed why. They shout down whoever is about to say it.
  - name: The Scarecrows
    npc: true
    hidden: true
    picture: art/scarecrows.webp
    blood: 2
    traits: {One Row Closer: 3, Baling Wire: 3}
    notes: There were five in the north field. There are nine.
    secret: One for each name sold. They mean no harm. They want their mail, and have forgotten how hard wire grips. The one in the green coat is the mother.
  - name: The Corn
    npc: true
    hidden: true
    traits: {Every Row the Same: 3, Leaves Like Knives: 3}
    notes: Ten feet high, and warm to the touch.
    secret: It closes behind them. Play it as wrong turnings and cut hands.
  - name: The Thresher
    npc: true
    hidden: true
    traits: {Belts and Teeth: 4, Never Been Full: 3}
    notes: The only engine in the county that still runs. Nothing is driving it.
    secret: Names go in at the top, and seed comes out below. It calls for more in the voice of the Storm.
  - name: The Hired Man
    npc: true
    hidden: true
    traits: {Hay Hook: 3, Does Not Tire: 2}
    notes: Clean overalls, and a face that you forget while you look at it.
    secret: He is made of what is left over, and has a habit from each of the nine. He hums the mother's lullaby.
  - name: The Tall Man
    npc: true
    hidden: true
    picture: art/tall-man.webp
    cool: 4
    traits: {Patient: 4, Knows Your Name: 3, Fair Dealer: 2}
    notes: Waits by the grain elevator at dusk, hat in hand, offering to buy things.
    secret: He never lies, never threatens, and cannot break his own terms. Offer each of them the thing that they want most. He really has it.
  - name: The Winter
    npc: true
    hidden: true
    traits: {Four Hundred Mouths: 2, Nothing Else Will Grow: 2}
    notes: It has been waiting outside the town for a year.
    secret: He holds it off as a courtesy to his customers. Play it as frost on the rail, and as each one's own doubts.
notebook:
  - {title: Running this evening, file: pages/running.md, private: true}
  - title: Lines and veils
    open: true
    text: |
      This story has memory loss, a lost parent, hunger, and farm machinery with teeth.

      Add anything that you want kept out of it (a line) or off stage (a veil). No name goes with what you add.
  - title: Clues
    open: true
    text: |
      What we know, and what we only suspect. Anyone may add to it.

      - Nothing would grow, and now there is bread.
  - {title: The letter, file: pages/letter.md, picture: art/letter.webp, private: true}
  - {title: A receipt, file: pages/receipt.md, private: true}
  - {title: In the coat pocket, file: pages/coat-pocket.md, private: true}
  - {title: The ledger, file: pages/ledger.md, private: true}
scenes:
  - title: The mailbag
    text: >
      Dusk at Harlan Crossing, on what ought to be the three hundredth of October. You are on the
      post office steps, as you are most evenings, when the mule comes in with the bag. There is one
      letter, for a Miss Alma Reese at 14 Main Street. You have known everyone in this town all your
      lives. You can see number 14 from here, and there is smoke from its chimney.
  - title: Dead letter
    picture: art/kitchen.webp
    text: >
      The door is not locked. There is one cup on the drainer, and a cardigan on the chair. You are
      standing in the kitchen when the neighbour lets herself in with a covered dish. “Nobody lives
      here,” she says, and lifts the stove lid. “Give it to me.” She is crying, and does not seem to
      know. And really, what did you come in for?
    script: |
      (3 players) GM: set The Forgetting traits {It Hardly Matters: 8, What Did You Come In For: 7}
      (4 players) GM: set The Forgetting traits {It Hardly Matters: 12, What Did You Come In For: 11}
      (5+ players) GM: set The Forgetting traits {It Hardly Matters: 16, What Did You Come In For: 15}
      GM: conflict cool Mrs Dunphy, The Forgetting vs the players -- Do they hold on to the letter, and to their own good sense?
  - title: Her own hand
    picture: art/kitchen.webp
    cast: [Mrs Dunphy]
    text: >
      The kettle has begun to tick. Mrs Dunphy sits down in the other chair, the one that fits her,
      and folds her hands. The flap of the envelope has come unstuck in the steam. It would be no
      crime to look. On the wall is a shopping list, in the same pencil.
    script: |
      GM: share The letter
  - title: The co-op
    picture: art/co-op.webp
    text: >
      Half the town is in line at the co-op, where there is new bread for the first time in weeks.
      Behind the counter are two cells made of hog panel, both open, both slept in. The Deputy is
      weighing out flour. “Never had a prisoner,” he says. His hand goes to his shirt pocket.
    script: |
      (3 players) GM: set The Bread Line traits {Children at Home: 7, Rather Not Know: 6}
      (4 players) GM: set The Bread Line traits {Children at Home: 11, Rather Not Know: 10}
      (5+ players) GM: set The Bread Line traits {Children at Home: 15, Rather Not Know: 14}
      GM: conflict cool Deputy Crale, The Bread Line vs the players -- Can they make him say, in front of everyone, what the bread cost?
  - title: The back step
    picture: art/co-op.webp
    cast: [Deputy Crale]
    text: >
      Later, when the line has gone home, he comes to find you. He has taken off his badge, and he
      turns his hat round and round. “I find these in my pocket,” he says, and holds out a fold of
      papers. “That's my signature. I don't know who any of these people are.”
    script: |
      GM: share A receipt
  - title: The north field
    picture: art/north-field.webp
    text: >
      The mule will not go in, so you go on foot. The corn is ten feet high and warm to the touch.
      Nine figures hang on nine poles. The newest wears an apron; the farthest, a green coat that one
      of you once hid in. The buckle of the mailbag clinks. When you look up, the poles are bare.
    script: |
      (3 players) GM: set The Scarecrows traits {One Row Closer: 5, Baling Wire: 5}
      (4 players) GM: set The Scarecrows traits {One Row Closer: 7, Baling Wire: 7}
      (5+ players) GM: set The Scarecrows traits {One Row Closer: 9, Baling Wire: 9}
      (3 players) GM: set The Corn traits {Every Row the Same: 5, Leaves Like Knives: 5}
      (4 players) GM: set The Corn traits {Every Row the Same: 7, Leaves Like Knives: 7}
      (5+ players) GM: set The Corn traits {Every Row the Same: 9, Leaves Like Knives: 9}
      GM: conflict breath The Scarecrows, The Corn vs the players -- Can they get the letter into that apron, reach the green coat, and still make the fence?
  - title: Supper
    picture: art/supper.webp
    cast: [Mrs Dunphy]
    text: >
      Past midnight, in Alma's kitchen. Somebody has lit the lamp, and somebody is picking wire out of
      a sleeve, and finds a seed packet there. Mrs Dunphy serves the dish that she brought, and stops
      with the spoon in the air. “She hates onions,” she says. “Who does? Who hates onions?” Across
      the tracks, an engine turns over.
    script: |
      GM: share In the coat pocket
  - title: The elevator
    picture: art/elevator.webp
    text: >
      You had forgotten how loud an engine is. It fills the floor of the grain elevator, red and wet
      with oil, and the seed that pours from it is whispering. The stairs are on the far side. A man in
      clean overalls takes a hook down from the wall, and the whole machine turns round on its iron wheels.
    script: |
      (3 players) GM: set The Thresher traits {Belts and Teeth: 8, Never Been Full: 7}
      (4 players) GM: set The Thresher traits {Belts and Teeth: 12, Never Been Full: 11}
      (5+ players) GM: set The Thresher traits {Belts and Teeth: 16, Never Been Full: 15}
      GM: conflict blood The Thresher, The Hired Man vs the players -- Do they stop the machine and climb those stairs, or get carried up?
  - title: The stairs
    picture: art/last-sale.webp
    cast: [The Tall Man]
    text: >
      Two hundred steps. At the top there is a desk, a chair for each of you, and a door open on the
      grey sky. He stands up, and goes on standing up. “You will want to see the books,” he says, and
      turns them towards you. “Take your time. And is there anything that I can get you? Anything at all?”
    script: |
      GM: share The ledger
  - title: The last sale
    picture: art/last-sale.webp
    text: >
      “A claim,” he says. “Of course. You need only say it. But look out there first.” Beyond the last
      fence, a year of snow is waiting like a wall. “Nine people, or four hundred. Do sit down.”
    script: |
      (3 players) GM: set The Winter traits {Four Hundred Mouths: 6, Nothing Else Will Grow: 5}
      (4 players) GM: set The Winter traits {Four Hundred Mouths: 10, Nothing Else Will Grow: 10}
      (5+ players) GM: set The Winter traits {Four Hundred Mouths: 14, Nothing Else Will Grow: 14}
      GM: conflict cool The Tall Man, The Winter vs the players -- Will they call the nine names home, knowing what comes with them?
  - title: Sunup, if they won
    name: Sunup
    text: >
      He rules nine lines through his book, and puts on his hat. At dawn nine people walk in from the
      field, stiff and barefoot, and one of you shouts a name. It has begun to snow. There is food
      until February.
  - title: Sunup, if they lost
    name: Sunup
    picture: art/north-field.webp
    text: >
      He takes one name for his trouble, and lets you choose whose. The wheat comes up thick and
      sweet. There are ten in the north field, and in the morning there is a letter in the bag.
