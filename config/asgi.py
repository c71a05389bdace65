"""The web process: GraphQL, streams and static files beside Django's handler, not through it."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from api.application import build_application  # noqa: E402 - it needs Django set up

application = build_application()
