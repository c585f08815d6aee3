// What every script asks of the page.

export const byId = (id) => document.getElementById(id);

/** Calls listener on each of some events, whose types are set apart by spaces. */
export function on(types, listener, target = document) {
  for (const type of types.split(" ")) target.addEventListener(type, listener);
}

/** Tells the other scripts that something has happened. */
export const announce = (type) => document.dispatchEvent(new Event(type));

/** Reports whether a key press is one of the browser's own shortcuts. */
export const isShortcut = (event) => event.altKey || event.ctrlKey || event.metaKey;

/** Reports whether a click is meant for another tab or window. */
export const opensElsewhere = (event) => isShortcut(event) || event.shiftKey;

/** Reports whether a parameter is in a list of names, of which one that ends in "-" stands for a family. */
export const isAmong = (name, list = "") =>
  list.split(" ").some((item) => (item.endsWith("-") ? name.startsWith(item) : name === item));

/** Returns what a form would send, as pairs. FormData itself takes a submitter only from Safari 16.4. */
export function fieldsOf(form, submitter) {
  const fields = [...new FormData(form)];
  return submitter?.name ? [...fields, [submitter.name, submitter.value]] : fields;
}

export const { language, languageParam } = document.documentElement.dataset;

/** Returns path as a URL that names the page's language. */
export function inPageLanguage(path) {
  const url = new URL(path, location.href);
  url.searchParams.set(languageParam, language);
  return url;
}
