// Requests to the server, which decides everything about a game.

const PATIENCE = 6000;

/** The server's JSON, which has an `error` if it refused. Throws if there is no such answer. */
export async function post(url, body) {
  const response = await fetch(url, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value,
    },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE),
  });
  // Signing in or out in another tab changes the token. Only a new page has the new one.
  if (response.status === 403) {
    return { status: 403, error: { message: "This page is out of date. Reload it to go on." } };
  }
  return { status: response.status, ...(await response.json()) };
}
