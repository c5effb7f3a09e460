// Draws the thread groups from StackData's JSON: a page of them at a time, and a group's stack only
// once it is opened. All text goes in through textContent, never as markup.
(() => {
  "use strict";
  const PAGE = 50;
  const NAMES_SHOWN = 200;
  const FOLDED = 2;
  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("stack-data").textContent);
  const frames = data.frames;
  const groups = data.groups.map(([state, headline, names, runs]) => ({ state, headline, names, runs }));
  let matches = [];
  let hits = [];
  let shown = 0;

  const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

  function add(parent, tag, className, text) {
    const element = parent.appendChild(document.createElement(tag));
    element.className = className;
    element.textContent = text ?? "";
    return element;
  }

  function drawStack(parent, group) {
    const rest = group.names.length - NAMES_SHOWN;
    if (group.names.length > 1) {
      add(parent, "p", "names", group.names.slice(0, NAMES_SHOWN).join(", ") + (rest > 0 ? ` and ${rest} more` : ""));
    }
    const stack = add(parent, "div", "stack");
    for (const [style, ...ids] of group.runs) {
      let holder = stack;
      if (style === FOLDED) {
        holder = add(stack, "details", "");
        holder.open = ids.some((id) => hits[id]);
        add(holder, "summary", "", `${ids.length} library frames`);
      }
      const lines = add(holder, "pre", style ? "library" : "own");
      ids.forEach((id) => add(lines, hits[id] ? "mark" : "span", "", frames[id] + "\n"));
    }
  }

  function drawGroup(group) {
    const details = add(byId("groups"), "details", "card group");
    const summary = add(details, "summary", "");
    add(summary, "span", "count", group.names.length.toLocaleString("en"));
    add(summary, "span", "name", group.names[0] + (group.names.length > 1 ? ", …" : ""));
    add(summary, "span", group.state.startsWith("BLOCKED") ? "state suspect" : "state", group.state);
    add(summary, "span", "code", group.headline);
    details.addEventListener("toggle", () => drawStack(details, group), { once: true });
    details.open = matches.length <= 3;
  }

  function showMore() {
    matches.slice(shown, shown + PAGE).forEach(drawGroup);
    shown += PAGE;
    byId("more").hidden = shown >= matches.length;
  }

  // A group matches whole by its state or a frame, or else by those of its names that match.
  function search() {
    const wanted = byId("search").value.trim().toLowerCase();
    const has = (text) => text.toLowerCase().includes(wanted);
    hits = wanted ? frames.map(has) : [];
    const whole = (group) => has(group.state) || group.runs.some((run) => run.some((id, i) => i > 0 && hits[id]));
    matches = groups
      .map((group) => (whole(group) ? group : { ...group, names: group.names.filter(has) }))
      .filter((group) => group.names.length > 0);
    const threads = matches.reduce((sum, group) => sum + group.names.length, 0);
    byId("matches").textContent = `${count(threads, "thread")} in ${count(matches.length, "group")}`;
    byId("groups").replaceChildren();
    shown = 0;
    showMore();
  }

  // report.html#search=text is a link to a search.
  if (location.hash.startsWith("#search=")) {
    byId("search").value = new URLSearchParams(location.hash.slice(1)).get("search");
  }
  byId("search").addEventListener("input", search);
  byId("more").addEventListener("click", showMore);
  search();
})();
