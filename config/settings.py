"""Every setting, read from the environment. docs/operations.md lists what an operator can set."""

import logging
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from zoneinfo import ZoneInfo

import django_stubs_ext

from config import addresses
from config import environment as env
from foundation.postgresql import WatchfulConnection
from games.registry import GAMES
from players.oauth_settings import OAUTH2_PROVIDER as OAUTH2_PROVIDER
from stolik import parts

django_stubs_ext.monkeypatch()

DEBUG = env.switch("STOLIK_DEBUG", default=False)
DATA_DIR = env.data_folder("STOLIK_DATA_DIR")
SECRET_KEY = env.secret("STOLIK_SECRET_KEY", kept_in=DATA_DIR / "secret-key")
ADMIN_PASSWORD = env.text("STOLIK_ADMIN_PASSWORD")
RATE_LIMITS = env.switch("STOLIK_RATE_LIMITS", default=True)
NAME_FILTER = env.switch("STOLIK_NAME_FILTER", default=True)
ONE_CORE = env.switch("STOLIK_ONE_CORE", default=True)
METRICS_TOKEN = env.text("STOLIK_METRICS_TOKEN")
TRACES_TO = env.traces_exporter()
WEBHOOKS_ALLOW_PRIVATE = env.switch("STOLIK_WEBHOOKS_ALLOW_PRIVATE", default=False)
_fcm = env.url("STOLIK_FCM_URL", "https", "http")
FCM_URL = _fcm.geturl().rstrip("/") if _fcm else "https://fcm.googleapis.com"

INSTALLED_APPS = [
    "config",
    "web",
    "api",
    "api.webhooks",
    "notifications",
    "notifications.push",
    "moderation",
    "tournaments",
    "games",
    "games.emotes",
    "games.friends",
    "games.lobby",
    "games.ratings",
    "players",
    "unfold.apps.BasicAppConfig",
    "unfold.contrib.filters",
    "unfold.contrib.forms",
    "config.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "ninja",
    "oauth2_provider",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "api.error_pages.DatabaseAwayMiddleware",
    "players.repeated_forms.RepeatedFormMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "config.urls"
STATIC_URL = "/static/"
STATICFILES_DIRS = [
    (f"plugins/{name.lower()}", folder)
    for name, game in GAMES.items()
    if (folder := parts.subfolder(game, "static"))
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# The database

#: The threads of each of a web process's lanes. Each keeps a connection while it is busy.
LANE_THREADS = {"referee": 2, "moves": 4, "other": 6}

_database: dict[str, Any] | None = env.postgresql("DATABASE_URL")
#: A pooler such as PgBouncer may give each transaction another of the server's connections.
TRANSACTION_POOLING = env.switch("STOLIK_TRANSACTION_POOLING", default=False)
if _database:
    _servers = len(addresses.database_servers(_database))
    _database["DISABLE_SERVER_SIDE_CURSORS"] = TRANSACTION_POOLING
    _database["OPTIONS"] = {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 10,
        "pool": {
            "connection_class": WatchfulConnection,
            "min_size": 1,
            "max_size": 16,
            "max_idle": 5,
            "timeout": 3,
            "reconnect_timeout": 3,
        },
        "server_side_binding": True,
        "prepare_threshold": 2,
        **({"target_session_attrs": "read-write"} if _servers > 1 else {}),
        **_database["OPTIONS"],
        **({"prepare_threshold": None} if TRANSACTION_POOLING else {}),
    }
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "stolik.sqlite3",
        "OPTIONS": {
            # Writers queue for the lock when they begin, so none can fail to get it halfway.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            # Without `fullfsync`, macOS leaves a commit in the drive's cache.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Redis, or what stands in for it

_redis_address, _checks_certificate = env.redis("REDIS_URL")
#: As redis-py reads it.
REDIS_URL = _redis_address + ("" if _checks_certificate else "?ssl_cert_reqs=none")
REDIS_OPTIONS: dict[str, Any] = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
#: Keeps apart installations with different databases that share one Redis.
REDIS_PREFIX = env.word("STOLIK_REDIS_PREFIX") or addresses.redis_prefix(_database)
#: The prefix of pub/sub channels. Unlike keys, they span a Redis server's numbered databases.
NEWS_CHANNEL = f"{REDIS_PREFIX}:{addresses.redis_number(REDIS_URL)}:news"
if REDIS_URL and "sqlite" not in _database["ENGINE"]:
    # By this, a part that starts can tell that another one has a different prefix.
    _database["OPTIONS"].setdefault("fallback_application_name", f"Stolik {REDIS_PREFIX}"[:63])
HUB_PORT_FILE = DATA_DIR / "hub-port"
#: Only the default server has one, and with it rests while no deadline is near.
HEARTBEAT_FILE = None if REDIS_URL or "sqlite" not in _database["ENGINE"] else DATA_DIR / "pulse"

_local_cache = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 50_000},
}
_redis_cache = {
    "BACKEND": "django.core.cache.backends.redis.RedisCache",
    "LOCATION": REDIS_URL,
    "KEY_PREFIX": REDIS_PREFIX,
    "OPTIONS": REDIS_OPTIONS,
}
CACHES = {"default": _redis_cache if REDIS_URL else _local_cache, "local": _local_cache}

if REDIS_URL:
    CELERY_BROKER_URL = _redis_address
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "global_keyprefix": f"{REDIS_PREFIX}:",
        "max_retries": 0,
        **REDIS_OPTIONS,
    }
    if REDIS_URL.startswith("rediss:"):  # Celery would otherwise accept any certificate
        CELERY_BROKER_USE_SSL = {
            "ssl_cert_reqs": ssl.CERT_REQUIRED if _checks_certificate else ssl.CERT_NONE,
            "ssl_check_hostname": _checks_certificate,
        }
else:
    CELERY_BROKER_URL = "folder://localhost"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(DATA_DIR / "queues")}

# Who may connect, and from where

_public = env.origin("STOLIK_PUBLIC_URL")
#: Where people reach this server, for links in email. `stolik serve` fills it in if it is empty.
PUBLIC_URL = f"{_public.scheme}://{_public.netloc}" if _public else ""
ALLOWED_HOSTS = env.items("STOLIK_ALLOWED_HOSTS") or (
    addresses.names_of(_public.hostname or "") if _public else ["*"]
)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
TRUSTED_PROXIES = env.networks("STOLIK_TRUSTED_PROXIES")
CORS_ORIGINS = env.items("STOLIK_CORS_ORIGINS", "*")
#: Browsers take months to forget a preloaded domain, so only its owner may ask for that.
SECURE_HSTS_PRELOAD = env.switch("STOLIK_HSTS_PRELOAD", default=False)

if PUBLIC_URL.startswith("https://"):
    if not TRUSTED_PROXIES:
        raise env.WrongSetting("STOLIK_TRUSTED_PROXIES", "set when STOLIK_PUBLIC_URL is https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SILENCED_SYSTEM_CHECKS = [] if SECURE_HSTS_PRELOAD else ["security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # over plain HTTP, browsers only complain of it

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["players.backends.ThrottledBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = "/"
PASSWORD_RESET_TIMEOUT = 3600
OAUTH2_PROVIDER_APPLICATION_MODEL = "oauth2_provider.Application"

#: The preview of the longest entrant list has three fields for each row.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

# Email

DEFAULT_FROM_EMAIL = env.text("STOLIK_EMAIL_FROM", "stolik@localhost")
if _smtp := env.url("STOLIK_EMAIL_URL", "smtp", "smtp+tls", "smtps"):
    EMAIL_HOST = _smtp.hostname
    EMAIL_PORT = _smtp.port or {"smtp": 25, "smtp+tls": 587, "smtps": 465}[_smtp.scheme]
    EMAIL_HOST_USER = unquote(_smtp.username or "")
    EMAIL_HOST_PASSWORD = unquote(_smtp.password or "")
    EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp.scheme == "smtp+tls", _smtp.scheme == "smtps"
    EMAIL_TIMEOUT = 10
else:
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = DATA_DIR / "mail"

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pl", "Polski")]
LOCALE_PATHS = [
    *(Path(__file__).parent.parent / name / "locale" for name in ("foundation", "stolik")),
    *dict.fromkeys(filter(None, (parts.subfolder(game, "locale") for game in GAMES.values()))),
]
TIME_ZONE = env.parsed(
    "STOLIK_TIME_ZONE", lambda name: ZoneInfo(name).key, "a zone such as Europe/Warsaw", "UTC"
)

# The admin

UNFOLD = {
    "SITE_TITLE": "Stolik",
    "SITE_HEADER": "Stolik",
    "SITE_SYMBOL": "table_restaurant",
    "SHOW_LANGUAGES": True,
    "COLORS": {
        "primary": {
            str(step): f"oklch({lightness}% {chroma} 185)"
            for step, lightness, chroma in (
                *((50, 98, 0.014), (100, 95, 0.05), (200, 91, 0.09), (300, 85, 0.12)),
                *((400, 77, 0.13), (500, 60, 0.11), (600, 51, 0.09), (700, 45, 0.08)),
                *((800, 39, 0.07), (900, 34, 0.06), (950, 26, 0.045)),
            )
        }
    },
}

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "foundation.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {
        "handlers": ["stderr"],
        "level": env.choice("STOLIK_LOG_LEVEL", "INFO", "DEBUG", "WARNING", "ERROR"),
    },
    "loggers": {
        "django": {"handlers": [], "level": logging.WARNING},
        # These log whole addresses and arguments, which may hold tokens.
        "django.request": {"level": logging.ERROR},
        **{
            name: {"level": logging.WARNING}
            for name in (
                *("asyncio", "celery", "httpcore", "httpx", "kombu", "oauth2_provider"),
                *("oauthlib", "psycopg", "uvicorn", "websockets"),
            )
        },
    },
}
