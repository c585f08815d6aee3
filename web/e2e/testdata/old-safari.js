// Runs before a page's modules. It takes away APIs that Safari 15.4 lacks, and
// keeps the page's errors where they outlast it, as WebDriver cannot read a console.
{
  const lacking = [
    [AbortSignal, "timeout", "any"],
    [Array.prototype, "toReversed", "toSorted", "toSpliced", "with"],
    [Element.prototype, "checkVisibility"],
    [HTMLButtonElement.prototype, "popoverTargetAction", "popoverTargetElement"],
    [HTMLElement.prototype, "popover", "showPopover", "hidePopover", "togglePopover"],
    [HTMLFormElement.prototype, "requestSubmit"],
    [Object, "groupBy"],
    [Promise, "withResolvers"],
    [URL, "canParse", "parse"],
    [URLSearchParams.prototype, "size"],
  ];
  for (const [owner, ...names] of lacking) {
    for (const name of names) delete owner[name];
  }

  window.FormData = class extends FormData {
    constructor(form) {
      super(form);
    }
  };

  const report = (error) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname}: ${error}\n`;
  };
  // An element that fails to load has an error with no message, which does not bubble.
  addEventListener("error", (event) => report(event.message ?? event.target.outerHTML), { capture: true });
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("securitypolicyviolation", (event) => report(`${event.violatedDirective} ${event.blockedURI}`));
  console.error = (...parts) => report(parts.join(" "));
}
