"""python-sat and CP-SAT behind one protocol. Only this package holds native solver state."""
