// Time and the network, for a page under test. Time moves only in `world.wait`, and stands still
// while a request is with the server, so a game is the same however slow the machine is.
(() => {
  const [realFetch, realTimeout] = [fetch.bind(window), setTimeout.bind(window)];
  const timers = new Map();
  const withServer = new Set();
  let now = Number(sessionStorage.now ?? 0);
  let lastId = 0;

  performance.now = () => now;
  AbortSignal.timeout = () => undefined;
  window.clearTimeout = (id) => timers.delete(id);
  window.setTimeout = (run, ms = 0) => {
    if (world.isAuditing) return realTimeout(run, ms);
    timers.set(++lastId, { run, at: now + Math.max(0, ms) });
    return lastId;
  };

  const oneWay = () => {
    const ms = Number(sessionStorage.delay ?? 0) / 2;
    return ms && new Promise((arrive) => setTimeout(arrive, ms));
  };

  async function exchange(url, options) {
    const response = await realFetch(url, { ...options, headers: { ...options.headers, "X-Now": now } });
    const body = await response.json();
    return { status: response.status, json: async () => body };
  }

  window.fetch = async (url, options) => {
    await oneWay();
    if (world.losing === "requests") throw new TypeError("no network");
    const answer = exchange(url, options);
    withServer.add(answer);
    await answer.finally(() => withServer.delete(answer));
    await oneWay();
    if (world.losing === "answers") throw new TypeError("no network");
    return answer;
  };

  async function settle() {
    do {
      await Promise.all(withServer);
      await new Promise((resume) => realTimeout(resume));
    } while (withServer.size);
  }

  window.world = {
    /** Set to "requests" or "answers" to lose those. */
    losing: null,
    /** axe-core needs timers that run by themselves. */
    isAuditing: false,
    async wait(ms) {
      const until = now + ms;
      for (;;) {
        await settle();
        const [due] = [...timers].filter(([, { at }]) => at <= until).sort(([, a], [, b]) => a.at - b.at);
        sessionStorage.now = now = due ? due[1].at : until;
        if (!due) return;
        timers.delete(due[0]);
        due[1].run();
      }
    },
  };
})();
