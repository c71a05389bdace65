"""Push services on loopback. They check each request by its protocol, and answer with its errors.

Signatures and encryption are undone here with `cryptography` alone, and none of the sender's code.
"""

import hmac
import json
import re
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from tests.api.rest.calls import get, post, put

P256 = ec.SECP256R1()
FOUR_WEEKS = 28 * 86_400


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(text + "==")


def point_of(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def pem_of(key):
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def decrypt(body, key, auth):
    """RFC 8291, as a browser does it."""

    def hkdf(salt, material, info, length):
        return hmac.digest(hmac.digest(salt, material, "sha256"), info + b"\1", "sha256")[:length]

    salt, record_size, sender, record = body[:16], body[16:20], body[21:86], body[86:]
    assert body[20] == 65
    assert len(record) <= int.from_bytes(record_size)
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(P256, sender))
    material = hkdf(auth, shared, b"WebPush: info\0" + point_of(key) + sender, 32)
    cipher = AESGCM(hkdf(salt, material, b"Content-Encoding: aes128gcm\0", 16))
    nonce = hkdf(salt, material, b"Content-Encoding: nonce\0", 12)
    padded = cipher.decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def _parts(jwt):
    """Its header, its claims, what is signed, and the signature."""
    header, claims, signature = map(decode, jwt.split("."))
    return json.loads(header), json.loads(claims), jwt.rpartition(".")[0].encode(), signature


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        service.asked.append(self.path)
        service.is_answering.wait(60)
        scripted = service.scripted.get(self.path)
        answer = scripted.pop(0) if scripted else service.answer(self.path, self.headers, body)
        status, document, headers = (*answer, {})[:3]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(document if isinstance(document, bytes) else json.dumps(document).encode())

    def log_message(self, *_arguments):
        pass


class _Service(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        #: `scripted[path]` lists answers that come first: a status, a body, and any headers.
        self.asked, self.scripted, self._faults = [], {}, []
        self.is_answering = threading.Event()
        self.is_answering.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.is_answering.set()
        self.shutdown()
        self.server_close()
        assert self._faults == []

    def finish_request(self, *arguments):
        try:
            super().finish_request(*arguments)
        except ConnectionError:
            pass  # the sender hangs up on a slow or long answer
        except Exception as fault:
            self._faults.append(fault)
            raise


class Subscription:
    """What a browser holds. `pushes` has each one's JSON, and `headers` what came with it."""

    def __init__(self, service, server_key):
        self.service, self.server_key, self.path = service, server_key, f"/{secrets.token_hex(8)}"
        self.key, self.auth = ec.generate_private_key(P256), secrets.token_bytes(16)
        self.endpoint, self.pushes, self.headers = service.url + self.path, [], []
        self.keys = {"p256dh": encode(point_of(self.key)), "auth": encode(self.auth)}

    def register(self, player):
        self.id = post(player, "/me/web-push-devices", endpoint=self.endpoint, **self.keys)["id"]
        return self

    def answer_next(self, *answers):
        self.service.scripted[self.path] = list(answers)

    @property
    def titles(self):
        return [push["title"] for push in self.pushes]


class WebPushService(_Service):
    def __init__(self):
        super().__init__()
        self.subscriptions = {}

    def subscribe(self, server_key):
        made = Subscription(self, server_key)
        self.subscriptions[made.path] = made
        return made

    def browser_of(self, player):
        return self.subscribe(get(player, "/web-push-key")["key"]).register(player)

    def answer(self, path, headers, body):
        if (to := self.subscriptions.get(path)) is None:
            return 410, b""
        jwt, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["Authorization"]).groups()
        if key != to.server_key:
            return 403, {"reason": "VapidPkHashMismatch"}
        header, claims, signed, signature = _parts(jwt)
        der = encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:]))
        public = ec.EllipticCurvePublicKey.from_encoded_point(P256, decode(key))
        public.verify(der, signed, ec.ECDSA(SHA256()))
        assert (header["alg"], claims["aud"]) == ("ES256", self.url)
        assert time.time() < claims["exp"] <= time.time() + 86_400
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert headers["Content-Encoding"] == "aes128gcm"
        assert re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
        assert 0 < int(headers["TTL"]) <= FOUR_WEEKS
        assert len(body) <= 4096
        to.headers.append(headers)
        to.pushes.append(json.loads(decrypt(body, to.key, to.auth)))
        return 201, b""


@cache
def rsa_key(_name):
    return rsa.generate_private_key(65537, 2048)


def fcm_error(status, word, code=None, *, message="", field=None):
    """An answer in the form that FCM documents."""
    kind, details = "type.googleapis.com/google.", []
    if code:
        details.append({"@type": f"{kind}firebase.fcm.v1.FcmError", "errorCode": code})
    if field:
        details.append({"@type": f"{kind}rpc.BadRequest", "fieldViolations": [{"field": field}]})
    error = {"code": status, "message": message, "status": word, "details": details}
    return status, {"error": error}


class Firebase(_Service):
    """Google's token endpoint and FCM. Each app has a project, and each phone belongs to one."""

    def __init__(self):
        super().__init__()
        #: The project of each access token and of each phone, and each phone's messages.
        self.access_tokens, self.phones, self.messages = {}, {}, {}

    def key_file(self, project="pocket", **changes):
        parts = {
            "type": "service_account",
            "project_id": project,
            "private_key_id": secrets.token_hex(20),
            "private_key": pem_of(rsa_key("Google's")),
            "client_email": f"sender@{project}.iam.example",
            "token_uri": f"{self.url}/token",
        }
        return json.dumps(parts | changes)

    def give_credentials(self, app, project="pocket", **changes):
        path = f"/me/apps/{app.client_id}/fcm-credentials"
        return put(app.owner, path, serviceAccount=self.key_file(project, **changes))["fcm"]

    def phone_of(self, player, project="pocket"):
        """Its registration token."""
        token = f"{secrets.token_urlsafe(16)}:{secrets.token_urlsafe(105)}"
        self.phones[token], self.messages[token] = project, []
        post(player, "/me/fcm-devices", token=token)
        return token

    def answer_next(self, *answers):
        self.scripted["/v1/projects/pocket/messages:send"] = list(answers)

    def answer(self, path, headers, body):
        if path == "/token":
            assert headers["Content-Type"] == "application/x-www-form-urlencoded"
            return self._grant(**dict(parse_qsl(body.decode())))
        project = self.access_tokens.get(headers["Authorization"].removeprefix("Bearer "))
        if project is None:
            return fcm_error(401, "UNAUTHENTICATED")
        assert path == f"/v1/projects/{project}/messages:send"
        assert headers["Content-Type"] == "application/json"
        message = json.loads(body)["message"]
        if message["token"] not in self.phones:
            return fcm_error(404, "NOT_FOUND", "UNREGISTERED")
        if self.phones[message["token"]] != project:
            return fcm_error(403, "PERMISSION_DENIED", "SENDER_ID_MISMATCH")
        texts = [*message["data"].values(), *message["apns"]["headers"].values()]
        assert all(isinstance(text, str) for text in texts)
        assert 0 < int(re.fullmatch(r"(\d+)s", message["android"]["ttl"])[1]) <= FOUR_WEEKS
        assert len(message["apns"]["headers"]["apns-collapse-id"]) <= 64
        assert len(body) <= 4096
        self.messages[message["token"]].append(message)
        return 200, {"name": f"projects/{project}/messages/{len(self.asked)}"}

    def _grant(self, grant_type, assertion):
        header, claims, signed, signature = _parts(assertion)
        try:
            rsa_key("Google's").public_key().verify(signature, signed, padding.PKCS1v15(), SHA256())
        except InvalidSignature:
            return 400, {"error": "invalid_grant", "error_description": "A bad signature."}
        assert grant_type == "urn:ietf:params:oauth:grant-type:jwt-bearer"
        assert (header["alg"], claims["aud"]) == ("RS256", f"{self.url}/token")
        assert claims["scope"] == "https://www.googleapis.com/auth/firebase.messaging"
        assert claims["iat"] <= time.time() < claims["exp"] <= claims["iat"] + 3600
        token = secrets.token_urlsafe(40)
        self.access_tokens[token] = re.search(r"@([\w-]+)", claims["iss"])[1]
        return 200, {"access_token": token, "token_type": "Bearer", "expires_in": 3599}
