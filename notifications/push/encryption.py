"""Encrypts what is stored for push, with a key that follows from the server's secret key."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac


def encrypt(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode()


def decrypt(stored: str) -> str | None:
    """None if it was encrypted under another secret key."""
    try:
        return _cipher().decrypt(stored).decode()
    except InvalidToken:
        return None


def key_id() -> str:
    """Names the present secret key."""
    return _derive("id").hex()


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(_derive("key")))


def _derive(purpose: str) -> bytes:
    return salted_hmac("notifications.push", purpose, algorithm="sha256").digest()
