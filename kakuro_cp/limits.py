"""The largest inputs that are accepted. Each is checked before memory is spent on it."""

MAX_KAKURO_SIDE = 500
MAX_CLUE = 999_999
MAX_BAR_VIEWS_SIDE = 2_000
MAX_HEIGHT = 1_000_000_000
MAX_MODULUS = 64

MAX_LINE_CHARS = 8_000_000
MAX_PUZZLE_CHARS = 16_000_000
MAX_NESTING = 20
MAX_GAME_SIDE = 50
