"""OAuth 2 for third-party apps: what we add to django-oauth-toolkit."""
