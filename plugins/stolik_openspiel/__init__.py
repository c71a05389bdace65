"""OpenSpiel's games as plug-ins. It needs the extra `openspiel`, and names no one game."""

import os
from importlib.util import find_spec

from stolik import AnyGame

SETTING = "STOLIK_OPENSPIEL_GAMES"


def chosen_games() -> list[type[AnyGame]]:
    """Those that the setting names. OpenSpiel is loaded only if it names any."""
    names = dict.fromkeys(os.environ.get(SETTING, "").lower().replace(",", " ").split())
    if not names:
        return []
    if not find_spec("pyspiel"):
        raise LookupError(f'{SETTING} needs OpenSpiel. Run: pip install ".[openspiel]"')
    from stolik_openspiel.catalogue import adapted

    return [adapted(name) for name in names]
