// Searches and filters a list that is already in the page. The state lives in the URL's query:
// q for the words, and a parameter for each filter. An item must have every word, and one of the
// checked values of each filter.
"use strict";
{
  const pageSize = 100;
  const byId = (id) => document.getElementById(id);
  const search = byId("search");
  const list = byId("results");
  const filters = byId("filters");

  const items = [...list.children].map((element) => ({
    element,
    name: element.querySelector("a").textContent.toLowerCase(),
    text: element.dataset.text.toLowerCase(),
    values: JSON.parse(element.dataset.values),
  }));
  const boxes = [...filters.querySelectorAll("input")];
  let limit = pageSize;

  const checkedValues = () => {
    const checked = new Map();
    for (const box of boxes.filter((box) => box.checked)) {
      checked.set(box.name, [...(checked.get(box.name) ?? []), box.value]);
    }
    return [...checked];
  };

  // A value's count is what the list would hold with that value as its filter's only choice.
  const select = (words, checked) => {
    const found = [];
    const counts = new Map();
    const tally = (item, filter) => {
      for (const value of item.values[filter] ?? []) {
        counts.set(`${filter}=${value}`, (counts.get(`${filter}=${value}`) ?? 0) + 1);
      }
    };
    for (const item of items) {
      if (!words.every((word) => item.text.includes(word))) continue;
      const missed = checked.filter(([filter, values]) => !values.some((value) => item.values[filter]?.includes(value)));
      if (missed.length === 1) tally(item, missed[0][0]);
      if (missed.length > 0) continue;
      for (const filter in item.values) tally(item, filter);
      found.push(item);
    }
    const rank = ({ name }) => (name === words.join("-") ? 0 : words.every((word) => name.includes(word)) ? 1 : 2);
    return { found: words.length > 0 ? found.sort((a, b) => rank(a) - rank(b)) : found, counts };
  };

  const draw = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const checked = checkedValues();
    const { found, counts } = select(words, checked);
    const narrowed = words.length + checked.length > 0;

    const page = found.slice(0, limit).map((item) => item.element);
    const unchanged = page.length === list.children.length && page.every((element, i) => element === list.children[i]);
    if (!unchanged) list.replaceChildren(...page);
    byId("count").textContent = (narrowed ? `${found.length} of ` : "") + byId("count").dataset.all;
    byId("clear").hidden = !narrowed;
    byId("nothing").hidden = found.length > 0 || !narrowed;
    byId("more").hidden = found.length <= limit;
    byId("active").textContent = checked.map(([filter, values]) => `${filter}: ${values.join(" or ")}`).join(" · ");
    for (const box of boxes) {
      const count = String(counts.get(`${box.name}=${box.value}`) ?? 0);
      const shown = box.parentElement.lastElementChild;
      if (shown.value === count) continue;
      shown.value = shown.textContent = count;
      box.parentElement.classList.toggle("none", count === "0");
    }
    for (const link of document.querySelectorAll("a[data-event]")) {
      link.ariaCurrent = eventBox(link).checked ? "true" : null;
    }
  };

  const eventBox = (link) => boxes.find((box) => box.name === "event" && box.value === link.dataset.event);

  const readURL = () => {
    const query = new URLSearchParams(location.search);
    search.value = query.get("q") ?? "";
    for (const box of boxes) box.checked = query.getAll(box.name).includes(box.value);
    draw();
  };

  // Typing replaces the history's entry, and any other change adds one for Back to undo.
  const update = ({ typed = false } = {}) => {
    limit = pageSize;
    draw();
    const url = new URL(location.href);
    const pairs = boxes.filter((box) => box.checked).map((box) => [box.name, box.value]);
    url.search = new URLSearchParams(search.value ? [["q", search.value], ...pairs] : pairs);
    history[typed ? "replaceState" : "pushState"](null, "", url);
  };

  search.addEventListener("input", () => update({ typed: true }));
  filters.addEventListener("change", () => update());
  addEventListener("popstate", readURL);

  byId("clear").addEventListener("click", () => {
    search.value = "";
    for (const box of boxes) box.checked = false;
    update();
    search.focus();
  });

  byId("more").addEventListener("click", () => {
    const shown = limit;
    limit += 5 * pageSize;
    draw();
    list.children[shown].querySelector("a").focus();
  });

  for (const button of filters.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const whole = button.closest("fieldset").classList.toggle("whole");
      button.ariaExpanded = String(whole);
      button.textContent = whole ? "Fewer" : button.dataset.label;
    });
  }

  for (const link of document.querySelectorAll("a[data-event]")) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const wanted = eventBox(link).checked ? null : eventBox(link);
      for (const box of boxes.filter((box) => box.name === "event")) box.checked = box === wanted;
      update();
      byId("count").scrollIntoView({ block: "center" });
    });
  }

  // The arrows walk from the search box through the results, and Enter there opens the first.
  byId("main").addEventListener("keydown", (event) => {
    const stops = [search, ...[...list.children].map((item) => item.querySelector("a"))];
    const at = stops.indexOf(event.target);
    if (at < 0 || event.isComposing) return;
    if (event.key === "Enter" && at === 0 && search.value) stops[1]?.click();
    const next = stops[{ ArrowDown: at + 1, ArrowUp: at - 1, Escape: 0 }[event.key]];
    if (next && next !== event.target) {
      event.preventDefault();
      next.focus();
    }
  });

  const narrow = matchMedia("(width < 48rem)");
  const foldFilters = () => (filters.open = !narrow.matches);
  narrow.addEventListener("change", foldFilters);
  foldFilters();
  readURL();
}
