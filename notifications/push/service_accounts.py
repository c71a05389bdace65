"""Reads the JSON key file of a Google service account."""

import json
import re
from dataclasses import dataclass, field

import httpx
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from django.utils.translation import gettext as _

from foundation.addresses import clean_url, is_secure
from foundation.refusals import Refusal, invalid

FILE_LENGTH = 10_000
_FIELD = "serviceAccount"
_RSA_BITS = range(2048, 4097)
#: The parts that are used, and the form of each.
_PARTS = {
    "project_id": r"[a-z][a-z0-9.:-]{0,99}",
    "client_email": r"[!-~]{1,254}",
    "private_key_id": r"[!-~]{1,100}",
    "private_key": r"[ -~\s]+",
    "token_uri": r".+",
}


@dataclass(frozen=True)
class ServiceAccount:
    project_id: str
    client_email: str
    private_key_id: str
    private_key: str = field(repr=False)
    token_uri: str


def read_service_account(text: str) -> ServiceAccount:
    """A refusal never quotes the file."""
    document = _document(text)
    parts = {}
    for name, form in _PARTS.items():
        value = document.get(name)
        if not (isinstance(value, str) and re.fullmatch(form, value, re.ASCII)):
            raise _bad_part(name)
        parts[name] = value
    if not is_secure(httpx.URL(clean_url(parts["token_uri"], field=_FIELD))):
        raise invalid(_FIELD, _("The file's “token_uri” must use https."))
    if not _is_rsa_key(parts["private_key"]):
        raise _bad_part("private_key")
    return ServiceAccount(**parts)


def _document(text: str) -> dict[str, object]:
    try:
        document = json.loads(text) if len(text) <= FILE_LENGTH else None
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("type") != "service_account":
        message = _(
            "Give the text of a service account's JSON key file, of up to %(count)d characters. "
            "It is not google-services.json."
        )
        raise invalid(_FIELD, message % {"count": FILE_LENGTH})
    return document


def _is_rsa_key(pem: str) -> bool:
    def load(*, checked: bool) -> object:
        return load_pem_private_key(pem.encode(), None, unsafe_skip_rsa_key_validation=not checked)

    try:
        key = load(checked=False)  # checking a huge key would take many seconds
        fits = isinstance(key, RSAPrivateKey) and key.key_size in _RSA_BITS
        return fits and bool(load(checked=True))
    except (ValueError, TypeError, UnsupportedAlgorithm):
        return False


def _bad_part(name: str) -> Refusal:
    return invalid(_FIELD, _("The file's “%(name)s” is missing or damaged.") % {"name": name})
