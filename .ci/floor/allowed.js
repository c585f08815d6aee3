// Features that a floor browser lacks and can do without. An entry covers what is under
// its feature too, in every file unless it names one.
const DATASTAR = "static/datastar/datastar.js";

export const ALLOWED = [
  { feature: "api.Document.moveBefore", file: DATASTAR, reason: "it falls back on insertBefore" },
  { feature: "api.Document.startViewTransition", file: DATASTAR, reason: "it is tested for first" },
  { feature: "api.History.replaceState.unused_parameter", reason: "it is required, and meant to be ignored" },
  { feature: "api.HTMLElement.focus.options_preventScroll_parameter", reason: "the page may scroll to the focus" },
  { feature: "css.at-rules.media.forced-colors", reason: "Safari forces no colours" },
  { feature: "css.at-rules.media.scripting", reason: "the browser's own file control shows, and works" },
  { feature: "css.at-rules.page", reason: "paper gets the browser's own margins" },
  { feature: "css.at-rules.property", reason: "it only makes a grid quicker to lay out" },
  { feature: "css.properties.break-after.avoid", reason: "a heading may end a printed page" },
  { feature: "css.properties.cursor", reason: "a phone has no pointer" },
  { feature: "css.properties.font-family.math", reason: "it only stands in for the maths font that is shipped" },
  { feature: "css.properties.forced-color-adjust", reason: "Safari forces no colours" },
  { feature: "css.properties.place-content.start", reason: "it only aligns a thumbnail and its name" },
  { feature: "css.properties.print-color-adjust", reason: "its prefixed twin stands beside it" },
  { feature: "css.properties.scrollbar-width", reason: "the usual scroll bar shows" },
  { feature: "css.properties.text-size-adjust", reason: "only phones enlarge text, and they know its twin" },
  { feature: "html.elements.link.rel.icon", reason: "the tab has no icon" },
  { feature: "html.elements.meta.name.viewport", reason: "it is for phones, which have it" },
  { feature: "html.global_attributes.autofocus", reason: "the student taps the field instead" },
];
