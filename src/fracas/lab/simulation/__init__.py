"""Many fights between bots: simulations and sweeps."""
