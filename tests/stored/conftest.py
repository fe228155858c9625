from tests.game.conftest import browser, open_game

__all__ = ["browser", "open_game"]
