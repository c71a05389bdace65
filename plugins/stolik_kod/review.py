"""Notes on the moves of a finished match, worked out as the bot would."""

from stolik_kod.bot.reviewing import review

__all__ = ["review"]
