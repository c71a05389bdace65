#!/usr/bin/env python
"""The `stolik` command, for a checkout."""

from config.cli import main

if __name__ == "__main__":
    main()
