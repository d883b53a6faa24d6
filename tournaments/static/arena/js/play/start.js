// Forms that start a game: the one on /play/, and "Play again".

import { post } from "./server.js";

const UNREACHABLE = { error: { message: "The server didn't answer. Try again in a moment." } };

async function start(form, button) {
  const { opponent, speed } = Object.fromEntries(new FormData(form, button));
  const answer = await post(form.dataset.start, { opponent, speed }).catch(() => UNREACHABLE);
  if (answer.error) return answer.error.message;
  location.assign(`${form.dataset.pages}${answer.id}/`);
}

for (const form of document.querySelectorAll("[data-start]")) {
  const refusal = form.querySelector("[data-refusal]");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const message = await start(form, event.submitter);
    if (!message) return;
    form.ariaBusy = null;
    refusal.textContent = message;
    refusal.hidden = false;
  });
  // The lobby's button starts disabled: with no listener, the browser sends the form as a query.
  form.querySelector(":disabled")?.removeAttribute("disabled");
  // The back button may bring the page back as it was left.
  addEventListener("pageshow", () => (form.ariaBusy = null));
}
