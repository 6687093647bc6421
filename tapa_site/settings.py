"""Every setting, read from the environment. docs/hosts/settings.md describes the variables."""

import os
from pathlib import Path

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from .serving import environment as env

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

TAPA_DATA_DIR = Path(env.text("TAPA_DATA_DIR", "data")).resolve()
TAPA_ARCHIVE_START = env.day("TAPA_ARCHIVE_START", "2026-01-01")
TAPA_BACKUPS = env.number("TAPA_BACKUPS", 5, 0, 365)
TAPA_WORKERS = env.number("TAPA_WORKERS", min(os.cpu_count() or 1, 4), 1, 64)
# More threads pass the GIL to and fro: with four, a request took half as much CPU again.
TAPA_THREADS = env.number("TAPA_THREADS", 2, 1, 64)
# Set by `tapa serve`, which collects the static files and runs the publisher. Other servers do without both.
TAPA_SERVING = env.flag("TAPA_SERVING")
TAPA_HAS_PUBLISHER = TAPA_SERVING
# Turned on by `tapa serve` for the processes that answer requests, once it has migrated the database.
TAPA_IS_WORKER = False

TAPA_URL = env.public_url("TAPA_URL")
TAPA_HTTPS = env.flag("TAPA_HTTPS") or TAPA_URL.startswith("https:")
if TAPA_HTTPS and TAPA_URL.startswith("http:"):
    env.refuse("TAPA_URL", "an https:// address, or leave out TAPA_HTTPS")
# Only the host can know. A proxy may well pass on the X-Forwarded-For that a visitor made up.
TAPA_PROXIES = env.number("TAPA_PROXIES", 0, 0, 9)
TAPA_CONTACT = env.mail_address("TAPA_CONTACT")
_mail = env.mail_server("TAPA_MAIL_URL")
TAPA_HAS_MAIL = bool(_mail.host)

DEBUG = env.flag("TAPA_DEBUG") and not (TAPA_SERVING or TAPA_HTTPS)
ALLOWED_HOSTS = env.hosts("TAPA_HOSTS", required=(TAPA_HTTPS or TAPA_HAS_MAIL) and not TAPA_URL)
if TAPA_URL:
    # Every request is given this address. Pages under the site's other names may save too.
    _scheme, _netloc = TAPA_URL.split("://")
    _name, _port = split_domain_port(_netloc)
    _others = [host for host in ALLOWED_HOSTS if host != "*"]
    ALLOWED_HOSTS = [_name, *_others]
    CSRF_TRUSTED_ORIGINS = [
        f"{_scheme}://{name}{_port and ':'}{_port}"
        for host in _others
        for name in ([host[1:], f"*{host}"] if host.startswith(".") else [host])
    ]
SECRET_KEY = env.secret_key(TAPA_DATA_DIR, public=TAPA_HTTPS)

# Empty where each player has their own day.
TAPA_TIME_ZONE = env.time_zone("TAPA_TIME_ZONE")
TIME_ZONE = TAPA_TIME_ZONE or "UTC"
USE_I18N = True
LANGUAGE_CODE = "en"
LOCALE_PATHS = [PACKAGE_DIR / "languages" / "locale"]
# English, and each language that has a catalogue.
LANGUAGES = [(code, code) for code in ["en", *sorted(path.name for path in LOCALE_PATHS[0].glob("*/"))]]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
FORMAT_MODULE_PATH = "tapa_site.languages.formats"

INSTALLED_APPS = [
    "tapa_site",
    "tapa_site.accounts",
    "leaderboard",
    "puzzles_app",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "whitenoise.runserver_nostatic",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
]

MIDDLEWARE = [
    "tapa_site.serving.middleware.prepare",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tapa_site.serving.middleware.GZip",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "tapa_site.serving.middleware.Refusals",
    "tapa_site.accounts.sessions.Middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "tapa_site.urls"
WSGI_APPLICATION = "tapa_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tapa_site.pages.context.site",
            ],
        },
    }
]

DATABASES = {"default": env.database(TAPA_DATA_DIR, TAPA_SERVING)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# allauth counts its rate limits in the cache, which all workers must therefore share.
CACHES: dict[str, dict[str, object]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "tapa_cache",
        "OPTIONS": {"MAX_ENTRIES": 1_000_000},
    },
    # Each process has its own, so a new sponsor, author or top ten shows only when a page expires.
    "pages": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": 10,
        "OPTIONS": {"MAX_ENTRIES": 200},
    },
    "walkthroughs": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "walkthroughs",
        "TIMEOUT": 3600,
        "OPTIONS": {"MAX_ENTRIES": 30},
    },
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
if TAPA_SERVING:
    STATIC_ROOT = TAPA_DATA_DIR / "static"
    STORAGES = {"staticfiles": {"BACKEND": "tapa_site.serving.static_files.Storage"}}
else:
    WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

# Mail

EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp", _mail.scheme == "smtps"
EMAIL_TIMEOUT = 10
EMAIL_BACKEND = "tapa_site.accounts.mail.Backend"
if not TAPA_HAS_MAIL:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
DEFAULT_FROM_EMAIL = env.mail_address("TAPA_MAIL_FROM", f"tapa@{ALLOWED_HOSTS[0].strip('.*') or 'localhost'}")

# Safety

if (TAPA_HTTPS or TAPA_PROXIES) and not TAPA_URL:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = TAPA_HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = TAPA_HTTPS
# Browsers' preload lists ask for a year, so this span never commits the domain for good.
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if TAPA_HTTPS else 0

DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
SESSION_ENGINE = "tapa_site.accounts.sessions"
# Cookies know no ports, so under Django's name any other Django site on this host would replace it.
SESSION_COOKIE_NAME = "tapa_session"
SESSION_COOKIE_AGE = 365 * 24 * 3600
CSRF_FAILURE_VIEW = "tapa_site.serving.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "filters": {"quiet": {"()": "tapa_site.serving.logs.Quiet"}},
    "handlers": {
        "out": {
            "class": "logging.StreamHandler",
            "stream": "ext://sys.stdout",
            "formatter": "line",
            "filters": ["quiet"],
        }
    },
    "root": {"handlers": ["out"], "level": "INFO"},
    "loggers": {"django": {"handlers": [], "level": "INFO"}},
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["tapa_site.accounts.hashers.Argon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
# Not `/`, where a clock would start.
LOGIN_REDIRECT_URL = "today"

ACCOUNT_ADAPTER = "tapa_site.accounts.adapter.Adapter"
ACCOUNT_FORMS = {"user_token": "tapa_site.accounts.forms.ResetLink"}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_USERNAME_BLACKLIST = ["admin", "administrator", "moderator", "tapa"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# accounts/mailed_links.py mails allauth's link, under limits that allauth lacks.
ACCOUNT_EMAIL_VERIFICATION = "none"
# A family can share an address, and nobody can test whether one is taken.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# The key of login_failed is a name, with an address or a known browser. accounts/throttle.py has the others.
ACCOUNT_RATE_LIMITS = {
    "login_failed": "10/10m/key",
    "change_password": "10/10m/user",
    "reset_password": None,
    "signup": None,
    "login": None,
    "reset_password_from_key": None,
}
