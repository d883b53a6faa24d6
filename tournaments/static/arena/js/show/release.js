// An organizer reveals the results that are held back, without leaving the full screen.

const dialog = document.querySelector("[data-release]");
const form = dialog?.querySelector("form");
let revealed;

/** `releases` is what the chapter says, and undefined unless there is something to reveal. */
export function offerRelease(releases) {
  if (!form) return;
  if (!dialog.open) form.elements.seen.value = releases ?? "";
  for (const button of document.querySelectorAll("[data-reveal]")) {
    button.hidden = releases === undefined || releases === revealed;
  }
}

async function send() {
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
  if (response.status === 204) return "";
  if (response.status === 409) return `${await response.text()} Reload the show first.`;
  throw new Error(response.statusText);
}

function say(trouble) {
  Object.assign(form.querySelector("[role=alert]"), { textContent: trouble, hidden: !trouble });
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-reveal]")) return;
  say("");
  dialog.showModal();
});

form?.addEventListener("submit", async (event) => {
  if (event.submitter.formMethod === "dialog") return;
  event.preventDefault();
  const trouble = await send().catch(() => "That didn't get through. Are you still signed in?");
  if (trouble) return say(trouble);
  revealed = form.elements.seen.value;
  dialog.close();
  offerRelease(revealed);
});

// Focus goes back to the button, where the clicker's next press would open the dialog again.
dialog?.addEventListener("close", () => document.activeElement.blur());
