"""What a game is made of: state, events, verbs, dice, prompts, options and refusals."""
