// Posts a form that has data-command without leaving the page, and says in #feedback if that failed.
import { byId, fieldsOf, inPageLanguage, on } from "./page.js";
import { post } from "./request.js";

function say(text, isRefusal) {
  const feedback = byId("feedback");
  if (!feedback) return; // the room has ended
  feedback.textContent = text;
  feedback.classList.toggle("complaint", isRefusal);
  if (isRefusal) feedback.scrollIntoView({ block: "nearest" });
}

// One at a time, so that an earlier command cannot overtake a later one.
let queue = Promise.resolve();

on("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-command]")) return;
  event.preventDefault();
  const url = inPageLanguage(form.action);
  const fields = fieldsOf(form, submitter);
  const { sending = "", failed } = byId("feedback").dataset;
  say(sending, false);
  queue = queue.then(async () => {
    const { status, text = failed } = await post(url, fields);
    say(text, status !== 200);
    if (status === 200) document.dispatchEvent(new CustomEvent("sent", { detail: form }));
  });
});
