from tests.lab.conftest import bot, cache

__all__ = ["bot", "cache"]
