export function send(form, submitter) {
  fetch("/", { signal: AbortSignal.timeout(1) }); // lacks api.AbortSignal.timeout_static
  new FormData(form, submitter); // lacks api.FormData.FormData.submitter
  new FormData(form);
  form.requestSubmit(); // lacks api.HTMLFormElement.requestSubmit
  form.matches(":popover-open"); // lacks css.selectors.popover-open
  new URL(form.action).searchParams.size; // lacks api.URLSearchParams.size
  new Map().size;
  ({ requestSubmit() {} }).requestSubmit();
  requestIdleCallback(send); // lacks api.Window.requestIdleCallback
  /(?<=a)b/.test(""); // lacks javascript.regular_expressions.lookbehind_assertion
  /(?<name>a)(?=b)/.test("");
}
