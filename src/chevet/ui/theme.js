// A classic script, so that the theme is set before the first paint.
(() => {
  const system = matchMedia("(prefers-color-scheme: light)");
  // The GM's browser may also drive the TV, which has a theme of its own.
  const key = /^\/seat\/|#seat=/.test(top.location.pathname + top.location.hash) ? "seat-theme" : "theme";
  document.documentElement.dataset.themeKey = key;
  const apply = () => {
    let chosen = null;
    try {
      chosen = JSON.parse(localStorage.getItem(`chevet.${key}`));
    } catch {
      // Storage is off: the system's theme will do.
    }
    document.documentElement.dataset.theme = chosen ?? (system.matches ? "light" : "dark");
  };
  system.addEventListener("change", apply);
  apply();
})();
