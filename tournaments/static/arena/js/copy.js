// The "Copy" button beside a read-only field.

async function copy(field) {
  field.select();
  // The clipboard API is missing on plain HTTP, which is how a classroom reaches the site.
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(field.value).then(() => true, () => false);
}

function reveal() {
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
}

document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches("[data-copy]")) return;
  const copied = await copy(document.getElementById(button.dataset.copy));
  button.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 1500);
});
document.addEventListener("updated", reveal);
reveal();
