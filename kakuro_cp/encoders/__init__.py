"""Model to CNF, and Model to CP-SAT. Encoders know no puzzle and hold no solver."""
