// Keeps the element with `data-live` up to date from that address, and touches nothing around it.
(() => {
  const EVERY = 4000;
  /** A tap this soon after a change was aimed at what stood there before. */
  const SETTLING = 700;
  let shown = document.querySelector("[data-live]");
  let [served, changedAt, isAsking] = [shown?.outerHTML, -SETTLING, false];

  async function refresh() {
    if (!shown?.dataset.live || document.hidden || isAsking) return;
    isAsking = true;
    try {
      const options = { redirect: "error", signal: AbortSignal.timeout(3 * EVERY) };
      const text = await (await fetch(shown.dataset.live, options)).text();
      const fresh = new DOMParser().parseFromString(text, "text/html").getElementById(shown.id);
      if (fresh && fresh.outerHTML !== served) replaceWith(fresh);
    } catch {
      // The next try may get through.
    } finally {
      isAsking = false;
    }
  }

  function replaceWith(fresh) {
    const { name, value } = shown.contains(document.activeElement) ? document.activeElement : {};
    shown.replaceWith(fresh);
    [shown, served, changedAt] = [fresh, fresh.outerHTML, performance.now()];
    const buttons = [...fresh.querySelectorAll("button")];
    buttons.find((button) => button.name === name && button.value === value)?.focus();
  }

  shown?.closest("form")?.addEventListener("submit", (event) => {
    if (performance.now() - changedAt < SETTLING) event.preventDefault();
  });
  document.addEventListener("visibilitychange", refresh);
  setInterval(refresh, EVERY);
})();
