"""What a player can do without a terminal. Each form calls the service that the API calls."""
