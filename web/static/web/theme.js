// Chooses light or dark. It is not a module, so that it runs before the first paint.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const chosen = document.cookie.match(/\bstolik_theme=(light|dark)/)?.[1];
    root.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  };
  // The bar of the browser, or of the installed app, takes the page's colour.
  new MutationObserver(() => {
    const colour = getComputedStyle(root).getPropertyValue("--page");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
  }).observe(root, { attributeFilter: ["data-theme"] });
  system.addEventListener("change", apply);
  apply();
}
