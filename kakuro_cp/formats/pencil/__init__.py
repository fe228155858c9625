"""The files and links of the kinds in `kakuro_cp.pencil`. None is guessed: its kind is named."""
