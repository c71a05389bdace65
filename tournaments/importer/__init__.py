"""Reads entrant lists as people save them, and as the organiser corrects them."""

from tournaments.importer.entrant_list import EntrantList, read_file, read_text

__all__ = ["EntrantList", "read_file", "read_text"]
