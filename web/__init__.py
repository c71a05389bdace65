"""The reference client and the public tournament pages."""
