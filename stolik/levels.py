"""How well a bot plays."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "EASY"
    MEDIUM = "MEDIUM"
    HARD = "HARD"
