"""A tournament plays with its own copy of a deck. This compares the copy with its source."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

import stolik
from games.models import Deck
from games.models.deck import standard_deck
from tournaments.models import Tournament


@dataclass(frozen=True)
class DeckCopy:
    name: str
    #: What its source is called now. None if that has been deleted.
    source_name: str | None
    #: The source no longer has the cards of the copy.
    source_has_changed: bool


def copy_in(tournament: Tournament) -> DeckCopy | None:
    """None with the standard deck, and in a game that has no cards."""
    return copies_in([tournament]).get(tournament.pk)


def copies_in(tournaments: Collection[Tournament]) -> dict[UUID, DeckCopy]:
    decks = {each: deck for each in tournaments if (deck := _own_deck(each))}
    sources = Deck.objects.in_bulk({each.source_deck_id for each in decks} - {None})
    return {
        each.pk: _compare(deck, sources.get(each.source_deck_id)) for each, deck in decks.items()
    }


def _own_deck(tournament: Tournament) -> stolik.Deck | None:
    standard = standard_deck(tournament.game)
    deck = getattr(tournament.terms.rules, "deck", None) if standard else None
    return None if deck == standard else deck


def _compare(deck: stolik.Deck, source: Deck | None) -> DeckCopy:
    if source is None:
        return DeckCopy(deck.name, None, source_has_changed=False)
    now, then = (sorted(card.text for card in each.pictures()) for each in (source.parsed(), deck))
    return DeckCopy(deck.name, source.name, source_has_changed=now != then)
