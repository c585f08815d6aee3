// Carries the focus, and what has been typed, chosen or unfolded but not sent, across a merge.
import { byId, on } from "./page.js";

/** The latest input event in a box whose text is in no draft, unless a later click has dealt with it. */
export let typing = null;
let focused = document.body;

on("input", (event) => {
  if (event.target.matches("input:not([type], [data-draft] *), textarea")) typing = event;
});

/** Lets the next reply overwrite the box, unless it has been typed in since that event. */
export function forgetTyping(event = typing) {
  if (event === typing) typing = null;
}

export function keepingInput(merge) {
  if (document.activeElement !== document.body) focused = document.activeElement;
  const unfolded = document.querySelectorAll("details[id][open]");
  const choices = [...document.querySelectorAll("select")]
    .filter((list) => list.selectedOptions[0]?.defaultSelected === false)
    .map(({ name, value }) => `[name="${name}"] option[value="${CSS.escape(value)}"]`);
  keepingTyping(merge);
  for (const { id } of unfolded) byId(id)?.toggleAttribute("open", true);
  for (const option of choices.map((choice) => document.querySelector(choice))) if (option) option.selected = true;
}

function keepingTyping(merge) {
  const box = () => byId(typing?.target.id);
  const { value, selectionStart, selectionEnd } = box() ?? {};
  merge();
  if (value === undefined || !box() || box().value === value) return;
  box().value = value;
  box().setSelectionRange(selectionStart, selectionEnd);
}

/** Puts the focus somewhere sensible, if a merge has taken it or has moved the grid's cursor. */
export function restoreFocus() {
  const cursor = document.querySelector('[role=grid] [tabindex="0"], svg[data-select]');
  if (document.activeElement.closest("[role=grid]")) cursor?.focus({ preventScroll: true });
  if (document.activeElement !== document.body) return; // where it also is after a click in Safari
  const marked = document.querySelector("[autofocus]");
  const twin = byId(focused.id) ?? cursor ?? document.querySelector(".answers td input");
  if (marked) marked.focus();
  else if (!focused.isConnected || focused.matches("td")) twin?.focus({ preventScroll: true });
  focused = document.body;
}
