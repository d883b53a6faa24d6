// The score climbing, and the chart of the lead. Its axes follow the match's plan and the deals
// shown so far, since axes that fitted the whole match would tell how it ends.

const [WIDTH, HEIGHT] = [1000, 100];
const LEAST_DEALS = 20;
const LEAST_LEAD = 4;
const OPENING = 700;
const SUSPENSE = 600;

const written = (number) => number.toLocaleString("en");

function drawChart(root, { deals, lead }, shown) {
  const leads = [[0, 0], ...shown.map(([deal, a, b]) => [deal, a - b])];
  const last = leads.at(-1)[0];
  const across = lead ? Math.max(LEAST_DEALS, last * 1.15) : Math.max(deals, last);
  const tallest = Math.max(lead ?? LEAST_LEAD, ...leads.map(([, gap]) => Math.abs(gap)));
  const x = (deal) => (deal / across) * WIDTH;
  const y = (gap) => (-gap / tallest) * HEIGHT * 0.9;
  const line = (points) => `M${points.map(([deal, gap]) => `${x(deal)} ${y(gap)}`).join("L")}`;
  const set = (element, path) => element.setAttribute("d", path);
  const chart = root.querySelector("[data-chart]");
  chart.setAttribute("viewBox", `0 ${-HEIGHT} ${WIDTH} ${2 * HEIGHT}`);
  set(chart.querySelector("[data-trace]"), line(leads));
  const goals = lead ? [0, lead, -lead] : [0];
  set(chart.querySelector("[data-goal]"), goals.map((gap) => `M0 ${y(gap)}H${WIDTH}`).join(""));
  chart.querySelectorAll("[data-area]").forEach((area, side) => {
    const own = withCrossings(leads).map(([deal, gap]) => [deal, gap > 0 === !side ? gap : 0]);
    set(area, `${line(own)}V0Z`);
  });
}

/** With a point wherever the lead changes hands between two steps. */
function withCrossings(leads) {
  return leads.flatMap(([deal, gap], index) => {
    const [before, was] = leads[index - 1] ?? [0, 0];
    const crossing = [before + ((deal - before) * was) / (was - gap), 0];
    return was * gap < 0 ? [crossing, [deal, gap]] : [[deal, gap]];
  });
}

function drawScore(root, { deals, lead }, [deal, ...wins]) {
  root.querySelectorAll("[data-wins]").forEach((element, side) => {
    element.textContent = written(wins[side]);
  });
  const told = `Deal ${written(deal)}${lead ? "" : ` of ${written(deals)}`}`;
  root.querySelector("[data-deal]").textContent = deal > deals ? "Sudden death" : told;
}

export async function race(performance) {
  const { root, scene } = performance;
  const { data } = scene;
  drawChart(root, data, []);
  await performance.wait(OPENING);
  for (const [index, step] of data.steps.entries()) {
    await performance.wait(step[3]);
    if (performance.isHurried) break;
    drawScore(root, data, step);
    drawChart(root, data, data.steps.slice(0, index + 1));
  }
  await performance.wait(SUSPENSE);
  performance.showBeat(1);
  drawChart(root, data, data.steps);
}
