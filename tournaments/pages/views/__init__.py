"""One module a page. Each fetches through `visible_to`, in a fixed number of queries."""
