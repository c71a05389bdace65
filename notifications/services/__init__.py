"""Every change to an inbox."""
