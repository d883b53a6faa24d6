// A new tournament starts in the browser's time zone, and a form is sent once however often it is clicked.

const zones = document.querySelector("select[data-guess]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;

// Not for good: after a download, or the Back button, the same form is needed again.
const QUIET_MS = 2000;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), QUIET_MS);
});
