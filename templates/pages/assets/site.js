// What every page does: the theme, the copy buttons and the search shortcut. It runs before the
// page is drawn, so that a chosen theme never flashes. These are classic scripts because modules
// do not load from file://.
"use strict";
{
  const root = document.documentElement;
  root.classList.add("js");

  // Storage and the clipboard are both refused in some settings, such as a sandboxed frame.
  const remember = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  const chosen = remember((storage) => storage.getItem("rba-theme"));
  if (chosen) root.dataset.theme = chosen;

  const switchTheme = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    root.dataset.theme = theme;
    remember((storage) => (theme === system ? storage.removeItem("rba-theme") : storage.setItem("rba-theme", theme)));
  };

  const copy = async (button) => {
    const code = button.parentElement.querySelector("code");
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };

  addEventListener("click", ({ target }) => {
    if (target.closest("#theme")) switchTheme();
    if (target.matches(".copy")) copy(target);
  });

  addEventListener("keydown", (event) => {
    const search = document.getElementById("search");
    if (event.key !== "/" || event.ctrlKey || event.metaKey || !search || event.target === search) return;
    event.preventDefault();
    search.focus();
    search.select();
  });

  const openLinkedFile = () => document.querySelector("details:target")?.setAttribute("open", "");
  addEventListener("load", openLinkedFile);
  addEventListener("hashchange", openLinkedFile);
}
