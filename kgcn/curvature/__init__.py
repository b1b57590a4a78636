"""How curved a graph is, from its distances alone."""
