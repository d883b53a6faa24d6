"""What players may do, and how the REST API is put together."""

from tournaments.config.settings.environment import positive, switch

SPIT_SIGNUP_CLOSED = switch("SPIT_SIGNUP_CLOSED")
SPIT_SIGNUPS_PER_HOUR = positive("SPIT_SIGNUPS_PER_HOUR", 200)
SPIT_LOGINS_PER_HOUR = positive("SPIT_LOGINS_PER_HOUR", 1000)
SPIT_UPLOADS_PER_HOUR = positive("SPIT_UPLOADS_PER_HOUR", 60)
SPIT_CHALLENGES_PER_DAY = positive("SPIT_CHALLENGES_PER_DAY", 50)
SPIT_ARCHIVE_GAMES_PER_HOUR = positive("SPIT_ARCHIVE_GAMES_PER_HOUR", 100_000)

SPIT_PLAY_CLOSED = switch("SPIT_PLAY_CLOSED")
SPIT_PLAY_GAMES_PER_HOUR = positive("SPIT_PLAY_GAMES_PER_HOUR", 1000)
SPIT_PLAY_TABLES = positive("SPIT_PLAY_TABLES", 200)
SPIT_PLAY_GAMES_KEPT = positive("SPIT_PLAY_GAMES_KEPT", 50_000)

REST_KNOX = {"TOKEN_TTL": None, "TOKEN_PREFIX": "spit_"}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "api.http.authentication.TokenAuthentication",
        "api.http.authentication.ReadingSession",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": [
        "api.http.bodies.JSONParser",
        "rest_framework.parsers.MultiPartParser",
        "api.http.bodies.FormParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["api.http.bodies.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "api.http.bodies.AnyAccept",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "api.http.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "api.http.schema.AutoSchema",
    "EXCEPTION_HANDLER": "api.http.problems.handle",
    "NON_FIELD_ERRORS_KEY": "body",
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Spit Arena",
    "VERSION": "1",
    "DESCRIPTION": (
        "Anyone can read. To play: sign up with `POST players/`, get a token from `POST tokens/`, "
        "upload to `POST bots/`, and enter with `POST tournaments/{slug}/entries/`. "
        "To try those here, press Authorize and give `Token <your token>`. "
        "Being logged in to the site counts for nothing on this page. "
        "Any JSON body can also be sent as a form."
    ),
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    # Swagger UI reads an underscore in a link to an operation as a space.
    "CAMELIZE_NAMES": True,
    "COMPONENT_SPLIT_REQUEST": True,
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [
        "api.http.schema.add_problems",
        "api.http.schema.allow_byes",
        "api.http.examples.add_examples",
    ],
    "AUTHENTICATION_WHITELIST": ["api.http.authentication.TokenAuthentication"],
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Calls go without cookies, or the browser's session would pass for a token that works.
    "SWAGGER_UI_SETTINGS": """{
        deepLinking: true,
        validatorUrl: null,
        requestInterceptor: (call) => call.loadSpec ? call : { ...call, credentials: "omit" },
    }""",
}
