import { serverTime } from "./chapters.js";

const DAY = 86_400;
const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

function told(seconds) {
  if (seconds >= 2 * DAY) return `${Math.floor(seconds / DAY)} days`;
  const rest = `${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
  return seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${rest}` : rest;
}

export function drawCountdown() {
  const time = document.querySelector("[data-countdown]");
  if (!time) return;
  const left = Math.ceil((Date.parse(time.dateTime) - serverTime()) / 1000);
  time.textContent = told(Math.max(0, left));
}
