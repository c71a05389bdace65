"""Settings, routes, and the `stolik` command that starts everything."""
