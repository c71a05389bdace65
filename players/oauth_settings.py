"""How django-oauth-toolkit is set up. The settings import it, so it imports no model."""

from typing import Any

OAUTH2_PROVIDER: dict[str, Any] = {"PKCE_REQUIRED": True}
