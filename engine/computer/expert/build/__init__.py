"""Making the expert's tables from nothing but the rules and its own play."""
