"""What players may do, and how the REST API is put together."""

from tournaments.config.settings.environment import positive, switch

SPIT_SIGNUP_CLOSED = switch("SPIT_SIGNUP_CLOSED")
SPIT_SIGNUPS_PER_HOUR = positive("SPIT_SIGNUPS_PER_HOUR", 200)
SPIT_LOGINS_PER_HOUR = positive("SPIT_LOGINS_PER_HOUR", 1000)
SPIT_UPLOADS_PER_HOUR = positive("SPIT_UPLOADS_PER_HOUR", 60)
SPIT_CHALLENGES_PER_DAY = positive("SPIT_CHALLENGES_PER_DAY", 50)

REST_KNOX = {"TOKEN_TTL": None, "TOKEN_PREFIX": "spit_"}
