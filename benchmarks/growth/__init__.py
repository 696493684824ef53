"""How the cost of each job that can be large grows with its size. Linux only, since it reads /proc."""
