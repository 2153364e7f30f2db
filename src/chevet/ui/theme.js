// A classic script, so that the theme is set before the first paint.
(() => {
  const system = matchMedia("(prefers-color-scheme: light)");
  const apply = () => {
    let chosen = null;
    try {
      chosen = JSON.parse(localStorage.getItem("chevet.theme"));
    } catch {
      // Storage is off: the system's theme will do.
    }
    document.documentElement.dataset.theme = chosen ?? (system.matches ? "light" : "dark");
  };
  system.addEventListener("change", apply);
  apply();
})();
