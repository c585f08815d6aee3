// Keeps the work within a [data-draft] element in this browser: what is typed or chosen
// in its fields, and the parameters of the URL that its data-params names.
//
// A URL with no work in it gets the whole draft. One that has some is a link, or an
// earlier moment of this tab, and gets only what was done since the tab opened it.
import { addressOf } from "./controls.js";
import { opened } from "./history.js";
import { inTurn, remember, resolve, stay, visit, wanted, wantedWith } from "./live.js";
import { isAmong, languageParam, on } from "./page.js";
import * as storage from "./storage.js";

const scope = () => document.querySelector("[data-draft]");
const key = () => `draft ${scope().dataset.draft}`;
const fields = () => [...scope().querySelectorAll("td input, select")];
const isWork = (name) => isAmong(name, scope().dataset.params);
const workIn = (url) => [...url.searchParams].filter(([name]) => isWork(name));

const entries = () => Object.entries(storage.load(key())?.values ?? {});
const save = (all) => storage.save(key(), { values: Object.fromEntries(all) });

function record(changes) {
  // With no draft yet, the work in the URL starts one.
  const hasWork = entries().some(([, { value }]) => value);
  const earlier = hasWork ? entries() : workIn(wanted).map(([name, value]) => [name, { value, at: 0 }]);
  save([...earlier, ...changes.map(([name, value]) => [name, { value, at: Date.now() }])]);
}

/** Forgets the work on show. Where that is a link's, the student's earlier work stays. */
function clear() {
  const inURL = (name) => wanted.searchParams.get(name) ?? "";
  const isLink = entries().some(([name, { value }]) => isWork(name) && inURL(name).trim() !== value.trim());
  if (isLink) save(entries().filter(([, { at }]) => at < opened));
  else storage.remove(key());
}

function restore() {
  if (!scope()) return;
  const since = workIn(wanted).length ? opened : 0;
  const recent = entries().filter(([, { at }]) => at >= since);
  const draft = new Map(recent.map(([name, { value }]) => [name, value]));
  if ("drawnByServer" in scope().dataset)
    visit(wantedWith([...draft].filter(([name]) => isWork(name))), "replaceState");
  else restoreFields(draft);
}

function restoreFields(draft) {
  const stale = fields().filter((field) => draft.has(field.name) && field.value !== draft.get(field.name));
  for (const field of stale) {
    field.value = draft.get(field.name);
    if (field.selectedIndex < 0) field.form.reset(); // that option is gone
    field.dispatchEvent(new Event("restored", { bubbles: true }));
  }
  const work = stale.filter((field) => isWork(field.name));
  if (work.length && !isLeaving(work[0].form)) remember(wantedWith(work.map((field) => [field.name, field.value])));
}

/** Reports whether the page is on its way to a state in which a form's work would not apply. */
function isLeaving(form) {
  const applies = (name) => isWork(name) || isAmong(name, scope().dataset.follows) || name === languageParam;
  const rest = (url) => String([...url.searchParams].filter(([name]) => !applies(name)).sort());
  return rest(wanted) !== rest(addressOf(form));
}

// Work belongs to the grid on show, so going on with it calls off a move to another.
function keepToShown(target) {
  const form = target.closest("[data-draft] form[data-sets]");
  if (form && isLeaving(form)) stay(addressOf(form));
}

on("input", ({ target }) => {
  if (!target.closest("[data-draft]")) return;
  keepToShown(target);
  record([[target.name, target.value]]);
  if (isWork(target.name)) remember(wantedWith([[target.name, target.value]]));
});

function recordClick({ target }) {
  const control = target.closest("a[href], button");
  if (!control || !scope()) return;
  keepToShown(control);
  if ("clears" in control.dataset) {
    clear();
  } else if (control.dataset.sets && scope().contains(control)) {
    const [before, after] = [wanted, resolve(control.href, control.dataset.sets)];
    const dropped = workIn(before).filter(([name]) => !after.searchParams.has(name));
    const changed = workIn(after).filter(([name, value]) => before.searchParams.get(name) !== value);
    record([...dropped.map(([name]) => [name, ""]), ...changed]);
  }
}
document.addEventListener("click", recordClick, { capture: true }); // before the control acts

// Back undoes a clearing.
on("popstate", () => inTurn(() => scope() && record([]), { waits: true }), window);

on("arrived redrawn", restore);
on("pageshow storage", restore, window);
