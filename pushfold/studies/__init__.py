"""Questions about opponents who do not play the equilibrium."""
