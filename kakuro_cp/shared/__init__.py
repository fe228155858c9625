"""Small parts that every layer may use, and that know no puzzle."""
