"""The admin's pages for matches and decks."""

from django.contrib import admin

from games.admin.decks import DeckAdmin
from games.admin.matches import MatchAdmin
from games.models import Deck, Match

admin.site.register(Match, MatchAdmin)
admin.site.register(Deck, DeckAdmin)
