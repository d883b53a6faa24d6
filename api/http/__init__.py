"""What every route shares: authentication, bodies, errors, pages and the schema."""
