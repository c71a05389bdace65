"""Reads entrant lists as people save them."""

from tournaments.lists.entrant_list import EntrantList, read_file, read_text

__all__ = ["EntrantList", "read_file", "read_text"]
