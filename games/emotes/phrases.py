"""The emotes, each with its symbol and its words."""

from django.db import models
from django.utils.translation import pgettext_lazy


class Emote(models.TextChoices):
    HELLO = "HELLO", pgettext_lazy("emote", "Hello!")
    GOOD_LUCK = "GOOD_LUCK", pgettext_lazy("emote", "Good luck!")
    NICE_MOVE = "NICE_MOVE", pgettext_lazy("emote", "Nice move!")
    OOPS = "OOPS", pgettext_lazy("emote", "Oops!")
    THINKING = "THINKING", pgettext_lazy("emote", "Let me think…")
    THANKS = "THANKS", pgettext_lazy("emote", "Thanks!")
    GOOD_GAME = "GOOD_GAME", pgettext_lazy("emote", "Good game!")


SYMBOLS = {
    Emote.HELLO: "👋",
    Emote.GOOD_LUCK: "🍀",
    Emote.NICE_MOVE: "👏",
    Emote.OOPS: "🙈",
    Emote.THINKING: "🤔",
    Emote.THANKS: "😊",
    Emote.GOOD_GAME: "🤝",
}
