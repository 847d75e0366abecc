"""The one fast model of a two-sided conflict, for the solver, hints and the `best` bot."""
