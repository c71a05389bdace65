"""Settings, routes, and the `stolik` command that starts everything."""

from foundation import aliases

aliases.install()
