from django.core.exceptions import ImproperlyConfigured

from tournaments.config.settings.environment import text

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")

SPIT_LOG_LEVEL = text("SPIT_LOG_LEVEL", "WARNING").upper()
if SPIT_LOG_LEVEL not in _LEVELS:
    raise ImproperlyConfigured(f"SPIT_LOG_LEVEL must be one of {', '.join(_LEVELS)}.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": SPIT_LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": SPIT_LOG_LEVEL},
        # Below this level it reports every 404.
        "django.request": {"level": "ERROR"},
    },
}
