# Three travellers, a dying fire, and something hungry just past the light.
# One fight, already under way.
game: ill-harvest
title: The campfire
characters:
  - name: Creature
    npc: true
    blood: 1/3
    traits: {Goes for the Face: 3, Survival: 2}
    notes: Low, quick and already bleeding from some earlier meal that fought back.
    secret: It wears a strip of Joshua's shirt, knotted round one wrist by someone with fingers.
  - name: Sam
    traits: {Strappin' Farm Boy: 3, Find Out Who Killed Joshua: 2}
    notes: Nineteen. Has not slept well since they found his brother.
  - name: Pastor Inkfist
    traits: {God's Judgment: 2, Protect My Sheep: 2}
    notes: Keeps the parish register, and has started a second volume for the missing.
  - name: Daniel
    breath: 2/3
    traits: {Get Back Home: 3, City Kid: 2}
    notes: Was only driving through when the Storm killed his car.
script: |
  GM: conflict blood Creature vs Sam, Pastor Inkfist, Daniel -- It comes out of the corn without a sound. Who sees the morning?
  GM: advantage Creature 2 -- It has surprise on its side.
