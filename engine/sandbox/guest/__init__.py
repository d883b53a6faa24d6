"""The code that runs inside the sandbox, beside the bot. A bot can alter it: trust none of it."""
