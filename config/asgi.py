"""The web process: GraphQL, streams and static files beside Django's handler, not through it."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_asgi_application()

from api.application import build_application  # noqa: E402 - it needs Django set up

application = build_application(django_application)
