"""One module for each kind of resource. Views find things and call the services."""
