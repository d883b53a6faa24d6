from pathlib import Path

from tournaments.config.settings.security import DEBUG

_APP = Path(__file__).resolve().parents[2]
# The wheel carries the templates and the manual inside the app; a checkout keeps them at the top.
_IS_WHEEL = (_APP / "templates").is_dir()
_TEMPLATES = (_APP if _IS_WHEEL else _APP.parent) / "templates"
#: The folder that holds README.md and docs/.
MANUAL_DIR = _APP / "manual" if _IS_WHEEL else _APP.parent

INSTALLED_APPS = [
    "tournaments",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "tournaments.health.request_times.TimeRequests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tournaments.web.once.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "tournaments.config.middleware.CheckHostUnlessProbed",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournaments.admin.middleware.RefuseNul",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "tournaments.config.urls"
WSGI_APPLICATION = "tournaments.config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournaments.pages.play.context.play_enabled",
            ],
        },
    },
]

STATIC_URL = "/static/"
# Served from where they are installed, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
USE_TZ = True
