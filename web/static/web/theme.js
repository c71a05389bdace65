// Chooses light or dark. It is not a module, so that it runs before the first paint.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const chosen = document.cookie.match(/\bstolik_theme=(light|dark)/)?.[1];
    document.documentElement.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  };
  system.addEventListener("change", apply);
  apply();
}
