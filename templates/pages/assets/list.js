// Searches and filters a list that is already in the page, in the steps of pages.Query. The state is
// the URL's query: q for the words, and a parameter for each value of a filter.
"use strict";
{
  const [pageSize, mostClosest, mostTopics] = [100, 5, 3];
  const byId = (id) => document.getElementById(id);
  const [search, list, filters, topics] = ["search", "results", "filters", "topics"].map(byId);
  const topicList = topics.querySelector("ul");

  // Items stand in the order of their index. The list of rules is itself the start of the topics.
  const items = [...list.children].map((element) => ({ element, values: JSON.parse(element.dataset.values) }));
  const topicElements = new Map([...topicList.children].map((element) => [Number(element.dataset.topic), element]));
  const findTopics = finder(topicWords);
  const findItems = list.matches(".rules") ? findTopics : finder(entryWords);
  const filterNames = JSON.parse(filters.dataset.names);
  const boxes = [...filters.querySelectorAll("input")];
  const eventLinks = [...document.querySelectorAll("a[data-event]")];

  // The chosen values are [filter, value] pairs. One that no item has stays among them, and is reported.
  let chosen = [];
  let limit = pageSize;
  const isChosen = (filter, value) => chosen.some((pair) => pair[0] === filter && pair[1] === value);
  const boxOf = (filter, value) =>
    boxes.find((box) => box.name === filter && box.value.toLowerCase() === value.toLowerCase());

  // A value's count is what the list would hold with that value as its filter's only choice.
  const sift = (hits, accepted) => {
    const counts = new Map();
    const tally = (item, filter) => {
      for (const value of item.values[filter] ?? []) {
        counts.set(`${filter}=${value}`, (counts.get(`${filter}=${value}`) ?? 0) + 1);
      }
    };
    const passing = hits.filter(({ document, hasAll }) => {
      const item = items[document];
      const missed = accepted.filter(([filter, values]) => !values.some((v) => item.values[filter]?.includes(v)));
      if (hasAll && missed.length === 1) tally(item, missed[0][0]);
      if (hasAll && missed.length === 0) for (const filter in item.values) tally(item, filter);
      return missed.length === 0;
    });
    return { passing, counts };
  };

  const select = (words, accepted) => {
    const hits = words
      ? findItems(words).filter(({ document }) => document < items.length)
      : items.map((_, document) => ({ document, hasAll: true, places: [] }));
    const { passing, counts } = sift(hits, accepted);
    const found = passing.filter(({ hasAll }) => hasAll);

    const topicHits = words && accepted.length === 0 ? findTopics(words) : [];
    const related = topicHits.filter(({ document, hasAll }) => hasAll && topicElements.has(document));
    const namesTopic = related[0]?.isNamed ?? false;
    const aboveFound = found.length > 0 ? passing.slice(0, passing.indexOf(found[0])) : passing;
    const closest = namesTopic ? [] : aboveFound.slice(0, mostClosest);
    return { found, closest, counts, namesTopic, related: related.slice(0, namesTopic ? 1 : mostTopics) };
  };

  const fill = (parent, elements) => {
    const isSame = elements.length === parent.children.length && elements.every((e, i) => e === parent.children[i]);
    if (!isSame) parent.replaceChildren(...elements);
  };

  const elementOf = ({ document, hasAll, places }) => {
    const { element } = items[document];
    const unseen = [...new Set(places)].filter(Boolean);
    const where = unseen.length > 0 ? `Found in its ${new Intl.ListFormat("en-GB").format(unseen)}` : "";
    element.dataset.found = hasAll ? where : "Has only some of these words";
    return element;
  };

  const notice = ({ found, closest, related }) => {
    const unknown = chosen.filter(([filter, value]) => !boxOf(filter, value));
    const sentences = unknown.map(([filter, value]) => `No ${filters.dataset.noun} has the ${filter} “${value}”.`);
    if (found.length === 0 && closest.length > 0) sentences.push("None has all of these words.");
    const isEmpty = found.length + closest.length + related.length === 0;
    if (isEmpty && items.length > 0) sentences.push("Nothing matches. Try other words, or fewer filters.");
    return sentences.join(" ");
  };

  const drawFilters = (counts) => {
    for (const box of boxes) {
      box.checked = isChosen(box.name, box.value);
      const count = String(counts.get(`${box.name}=${box.value}`) ?? 0);
      const shown = box.parentElement.lastElementChild;
      if (shown.value === count) continue;
      shown.value = shown.textContent = count;
      box.parentElement.classList.toggle("none", count === "0");
    }
    for (const link of eventLinks) link.ariaCurrent = isChosen("event", link.dataset.event) ? "true" : null;
  };

  const draw = () => {
    const words = search.value.trim();
    const accepted = [...Map.groupBy(chosen, ([filter]) => filter)].map(([filter, pairs]) => [
      filter,
      pairs.map(([, value]) => value),
    ]);
    const results = select(words, accepted);
    const { found, closest, related, namesTopic } = results;
    const isNarrowed = words !== "" || chosen.length > 0;

    fill(list, [...found.slice(0, limit), ...closest].map(elementOf));
    fill(topicList, related.map(({ document }) => topicElements.get(document)));
    topics.hidden = related.length === 0;
    if (namesTopic) list.before(topics);
    else byId("more").after(topics);

    byId("count").textContent = (isNarrowed ? `${found.length} of ` : "") + byId("count").dataset.all;
    byId("apply").textContent = `Show ${byId("count").textContent}`;
    byId("active").textContent = accepted.map(([filter, values]) => `${filter}: ${values.join(" or ")}`).join(" · ");
    byId("notice").textContent = notice(results);
    byId("clear").hidden = !isNarrowed;
    byId("more").hidden = found.length <= limit;
    drawFilters(results.counts);
  };

  const readURL = () => {
    const query = new URLSearchParams(location.search);
    search.value = query.get("q") ?? "";
    chosen = [...query]
      .filter(([filter, value]) => filterNames.includes(filter) && value !== "")
      .map(([filter, value]) => [filter, boxOf(filter, value)?.value ?? value]);
    draw();
  };

  // Typing replaces the history's entry, and any other change adds one for Back to undo.
  const update = ({ typed = false } = {}) => {
    limit = pageSize;
    draw();
    const url = new URL(location.href);
    url.search = new URLSearchParams(search.value ? [["q", search.value], ...chosen] : chosen);
    history[typed ? "replaceState" : "pushState"](null, "", url);
  };

  const narrow = matchMedia("(width < 48rem)");
  const showResults = () => {
    const { top } = byId("count").getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) byId("browse").scrollIntoView();
  };

  search.addEventListener("input", () => update({ typed: true }));
  addEventListener("popstate", readURL);

  filters.addEventListener("change", ({ target: box }) => {
    chosen = chosen.filter(([filter, value]) => filter !== box.name || value !== box.value);
    if (box.checked) chosen.push([box.name, box.value]);
    update();
    // On a phone the filters stand above the results, and a button leads from them.
    if (!narrow.matches) showResults();
  });

  byId("apply").addEventListener("click", () => {
    filters.open = false;
    filters.querySelector("summary").focus();
    showResults();
  });

  byId("clear").addEventListener("click", () => {
    search.value = "";
    chosen = [];
    update();
    search.focus();
  });

  byId("more").addEventListener("click", () => {
    const shown = limit;
    limit += 5 * pageSize;
    draw();
    list.children[shown].querySelector("a").focus();
  });

  for (const button of filters.querySelectorAll("fieldset button")) {
    button.addEventListener("click", () => {
      const whole = button.closest("fieldset").classList.toggle("whole");
      button.ariaExpanded = String(whole);
      button.textContent = whole ? "Fewer" : button.dataset.label;
    });
  }

  for (const link of eventLinks) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const wasChosen = isChosen("event", link.dataset.event);
      chosen = chosen.filter(([filter]) => filter !== "event");
      if (!wasChosen) chosen.push(["event", link.dataset.event]);
      update();
      showResults();
    });
  }

  // The arrows walk from the search box through the results, and Enter there opens the first.
  byId("main").addEventListener("keydown", (event) => {
    const stops = [search, ...document.querySelectorAll(".entries h3 a")];
    const at = stops.indexOf(event.target);
    if (at < 0 || event.isComposing) return;
    if (event.key === "Enter" && at === 0 && search.value) stops[1]?.click();
    const next = stops[{ ArrowDown: at + 1, ArrowUp: at - 1, Escape: 0 }[event.key]];
    if (next && next !== event.target) {
      event.preventDefault();
      next.focus();
    }
  });

  const foldFilters = () => (filters.open = !narrow.matches);
  narrow.addEventListener("change", foldFilters);
  foldFilters();
  readURL();
}
