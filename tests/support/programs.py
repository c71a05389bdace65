"""Finds the programs that some tests need."""

import shutil


def find_chromium():
    """The headless shell takes less CPU time than the whole browser."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")
