# It has been October for a year, and a letter has come for a woman whom nobody remembers.
# An evening for four players, ready to run: the GM starts with the notebook's first page.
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
    notes: Sixteen. Her mother walked into the north field on the night of the Storm. June cannot think of her name.
  - name: Mrs Dunphy
    npc: true
    traits: {Only Being Neighbourly: 3, Sure of Her Facts: 2, Cooks for Two: 1}
    notes: Has lived next door for thirty years, and says that it has always been empty.
    secret: She is not lying. She is Alma Reese's sister, and cannot think why she keeps cooking for two.
  - name: Deputy Crale
    npc: true
    hidden: true
    traits: {The Only Law Left: 3, Shotgun: 3, Somebody Had To: 2}
    notes: Holds the key to the co-op's stores, and decides who eats.
    secret: He sells the names of the people in his cells, and then forgets them too. He knows what he has done only from his receipts. He can still be shamed.
  - name: The Bread Line
    npc: true
    hidden: true
    traits: {Children at Home: 3, Rather Not Know: 2}
    notes: Your neighbours, holding empty sacks.
    secret: Each has an extra chair at home, and has guessed why. They shout down whoever is about to say it.
  - name: The Scarecrows
    npc: true
    hidden: true
    blood: 2
    traits: {One Row Closer: 6, Baling Wire: 6, Feel Nothing: 2}
    notes: There were five in the north field. There are nine.
    secret: One for each name sold. They mean no harm. They want their mail, and have forgotten how hard wire grips. The oldest wears June's mother's coat.
  - name: The Thresher
    npc: true
    hidden: true
    traits: {Belts and Teeth: 7, Never Been Full: 7, Still Turning: 3}
    notes: The only engine in the county that still runs. Nothing is driving it.
    secret: Names go in at the top, and seed comes out below. It calls for more in the voice that Wendell heard in the Storm.
  - name: The Hired Man
    npc: true
    hidden: true
    traits: {Hay Hook: 6, Does Not Tire: 5}
    notes: Clean overalls, and a face that you forget while you look at it.
    secret: He is made of what is left over, and has a habit from each of the nine. He hums what June's mother hummed.
  - name: The Tall Man
    npc: true
    hidden: true
    cool: 4
    traits: {Patient: 7, Knows Your Name: 7, Fair Dealer: 3}
    notes: Waits by the grain elevator at dusk, hat in hand, offering to buy things.
    secret: He never lies, never threatens, and cannot break his own terms. Offer each of them the thing that they want most. He really has it.
  - name: The Winter
    npc: true
    hidden: true
    traits: {Four Hundred Mouths: 6, Nothing Else Will Grow: 5}
    notes: It has been waiting outside the town for a year.
    secret: He holds it off as a courtesy to his customers. Play it as frost on the rail, and as each one's own doubts.
notebook:
  # A page keeps its line breaks, so each paragraph is one line.
  - title: Running this evening
    private: true
    text: |
      ## The truth

      The Tall Man buys names, and pays in the only seed that grows. The sold are forgotten, and walk out to stand in the north field. June's mother sold her own, to bring June through the Storm. Deputy Crale has sold eight more, to feed the town. But **every sale is void if a letter reaches one of the sold, and somebody says so to the buyer's face**.

      ## The scenes

      The first has begun: read it out. Run the others in order, and let people talk before they roll. Share each handout after its scene, **win or lose**.

      1. **Dead letter.** Ruth alone, while the others learn the dice. Share *The letter*, which points to the co-op and the field. They have time for both only if they split up.
         *Lost:* it goes in the stove, and is back in her bag, scorched. She no longer knows her mule's name.
      2. **The co-op.** Doc and Wendell. Share *A receipt*. Shamed, Crale confesses and hands it over.
         *Lost:* they find it in the cell where he locks them. June picks the lock, but Crale has gone to sell Doc's name, and people start to stumble over it.
      3. **The north field.** Ruth and June. Share *In the coat pocket*. The letter is delivered either way.
         *Lost:* they are dragged down and the bag is torn from them. At moonrise they wake tied to two new poles, and the others cut them down.
      4. **Supper.** No fight. Let them lay the handouts side by side. If they miss the way out, Mrs Dunphy reads the small print aloud. Ask each for one thing that they suddenly remember about Alma.
      5. **The elevator.** Everyone. Share *The ledger*.
         *Lost:* the Hired Man carries them upstairs. The Thresher keeps a memory from each: ask which.
      6. **The last sale.** Everyone. Then read an ending.

      ## When they are hurt

      Harm adds up. Between scenes, have everyone Force the Question on each lowered stat, and rest. When you win, spare them, or hit a stat that is above 1; keep their Cool for the last scene. A barred character sits that fight out. Only a lost Question at zero Blood kills: take that name out of the later scenes, which cannot run with it, and give the player Mrs Dunphy. With fewer than four players, share the spare characters out.

      ## Endings

      **Won.** He rules nine lines through his book, and puts on his hat. At dawn nine people walk in from the field, stiff and barefoot, and June shouts a name. It has begun to snow. There is food until February.

      **Lost.** He takes one name for his trouble: let the players choose whose. The wheat comes up thick and sweet. There are ten in the north field, and in the morning there is a letter in the bag.
  - title: The letter
    private: true
    text: |
      *To Miss Alma Reese, 14 Main Street. In pencil, in her own hand.*

      Dear Alma,

      That is you. I am writing it down while I have it. You are sixty-one. You take your coffee black. You have a sister.

      On Tuesday the Deputy locked you up at the co-op over one can of peaches. On Wednesday he let you out, and asked if you were new in town.

      Your legs want to go to the north field. If they have, I hope that somebody brings you this.
  - title: A receipt
    private: true
    text: |
      **RECEIVED** of Deputy R. Crale, one name, *Alma Reese*, lightly worn.

      **PAID**, twelve bushels of seed wheat, certain to grow.

      *The buyer deals only in names that are no longer in use. Should mail so addressed be delivered, this and all like sales are void. Claims in person, at the top of the elevator, before sunup.*

      Seven more are pinned behind it.
  - title: In the coat pocket
    private: true
    text: |
      *On the back of a seed packet.*

      Junie, you were not breathing, and he was at the door with his hat off. It was a fair price and I would pay it again.

      He bought what everybody called me. He never thought to ask what you did. So I still have that.

      Wear your scarf. Mama
  - title: The ledger
    private: true
    text: |
      | Name | Sold by | For |
      | --- | --- | --- |
      | Ilona Varga | herself | one child's breath |
      | Tom and Edie Halloran | Crale | 20 bushels |
      | The three Sayer boys | Crale | 30 bushels |
      | Pastor Lund | Crale | 15 bushels |
      | Lucy Crale | Crale | 40 bushels |
      | Alma Reese | Crale | 12 bushels |

      Below, four more lines have been ruled. The ink is wet.
scenes:
  - title: Dead letter
    text: >
      Dusk at Harlan Crossing. A letter has come for someone whom nobody remembers, though her house is
      on Main Street and her stove is warm. The four of you are standing in her kitchen when the
      neighbour lets herself in with a covered dish. “Nobody lives here, Ruth,” she says, and lifts
      the stove lid. “Give it to me.” She is crying, and does not seem to know.
    script: |
      GM: conflict cool Mrs Dunphy vs Ruth Amsel -- Does Ruth hold on to the letter, and to her own good sense?
  - title: The co-op
    text: >
      Doc and Wendell find half the town in line at the co-op, where there is new bread for the first
      time in weeks. Behind the counter are two cells made of hog panel, both open, both slept in.
      The Deputy is weighing out flour. “Never had a prisoner,” he says. His hand goes to his shirt pocket.
    script: |
      GM: scene
      GM: conflict cool Deputy Crale, The Bread Line vs Doc Okafor, Wendell Pike -- Can they make him say, in front of everyone, what the bread cost?
  - title: The north field
    text: >
      The mule will not go in, so Ruth and June go on foot. The corn is ten feet high and warm to the
      touch. Nine figures hang on nine poles. The newest wears an apron; the farthest, a green coat
      that June once hid in. The buckle of the mailbag clinks. When you look up, the poles are bare.
    script: |
      GM: scene
      GM: conflict breath The Scarecrows vs June Varga, Ruth Amsel -- Can they get the letter into that apron, reach the green coat, and still make the fence?
  - title: Supper
    text: >
      Past midnight, in Alma's kitchen. Somebody has lit the lamp, and somebody is picking wire out of
      a sleeve. Mrs Dunphy serves the dish that she brought, and stops with the spoon in the air.
      “She hates onions,” she says. “Who does? Who hates onions?” Across the tracks, an engine turns over.
    script: |
      GM: scene
  - title: The elevator
    text: >
      You had forgotten how loud an engine is. It fills the floor of the grain elevator, red and wet
      with oil, and the seed that pours from it is whispering. The stairs are on the far side. A man in
      clean overalls takes a hook down from the wall, and the whole machine turns round on its iron wheels.
    script: |
      GM: scene
      GM: conflict blood The Thresher, The Hired Man vs Wendell Pike, Doc Okafor, Ruth Amsel, June Varga -- Do they stop the machine and climb those stairs, or get carried up?
  - title: The last sale
    text: >
      At the top there is a desk, four chairs, and a door open on the grey sky. He stands up, and goes
      on standing up. “A claim,” he says. “Of course. You need only say it. But look out there first.”
      Beyond the last fence, a year of snow is waiting like a wall. “Nine people, or four hundred.
      Do sit down.”
    script: |
      GM: scene
      GM: conflict cool The Tall Man, The Winter vs June Varga, Ruth Amsel, Doc Okafor, Wendell Pike -- Will they call the nine names home, knowing what comes with them?
script: |
  GM: run Dead letter
