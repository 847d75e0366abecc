"""What the rules work on: the state, its events, the options and the verbs' slots."""
