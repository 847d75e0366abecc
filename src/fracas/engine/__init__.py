"""What every game shares: notation, dice, options, prompts and the log. No rules, no I/O."""
