// Everything that the scripts know about Datastar. The attribute that lends
// them its actions is in web/view/datastar.go.
import "../datastar/datastar.js";
import { inPageLanguage } from "./request.js";
import { parse, retouch } from "./retouch.js";

const EVENT = "datastar-sse";
const MERGE = "datastar-merge-fragments";
const NO_FRAME_MS = 200; // a tab that is out of sight paints none

/**
 * A request for a page's fragments. They are held back until merge is called,
 * so it can be sent before it is known to be wanted. Datastar's events name only
 * the element that asked: abort one request before its element makes the next.
 */
export class FragmentRequest {
  #controller = new AbortController();
  #held = [];
  #onProgress = null;
  #painting = null; // a preview, which the fragments after it wait for
  #status = 0;
  #outcome;
  failed = false;

  constructor(url, { element = document.body, tentative = false } = {}) {
    this.href = url.href;
    this.tentative = tentative;
    const { signal } = this.#controller;
    document.addEventListener(EVENT, (event) => event.detail.elId === element.id && this.#receive(event), { signal, capture: true });
    // Left to itself, Datastar would repeat a failed or backgrounded request.
    const options = { abort: signal, retryMaxCount: 0, openWhenHidden: true, headers: tentative ? { Purpose: "prefetch" } : {} };
    const detail = { url: inPageLanguage(url).href, options };
    element.dispatchEvent(new CustomEvent("fetch-fragments", { detail }));
    this.#outcome = Promise.resolve(detail.reply).then(() => (signal.aborted ? 0 : this.#status), () => 0);
    this.#outcome.then((status) => (this.failed = status !== 200));
  }

  /**
   * Merges the fragments, calling onProgress before each, and gives up after a
   * silence of patience milliseconds. Resolves to the HTTP status, or to 0 if
   * there was no whole answer.
   */
  async merge(patience, onProgress) {
    let watchdog;
    const wait = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => this.abort(), patience);
    };
    wait();
    this.#onProgress = () => {
      wait();
      onProgress();
    };
    this.#applyHeld();
    const status = await this.#outcome;
    while (this.#painting) await this.#painting;
    clearTimeout(watchdog);
    this.abort();
    return status;
  }

  abort() {
    this.#controller.abort();
  }

  #receive(event) {
    const { type, argsRaw } = event.detail;
    if (type === "error") this.#status = Number(argsRaw.status);
    if (type !== MERGE) return;
    event.stopPropagation();
    this.#status = 200;
    this.#held.push({ argsRaw, root: this.#painting ? null : parse(argsRaw.fragments) });
    if (this.#onProgress) this.#applyHeld();
  }

  #applyHeld() {
    while (this.#held.length && !this.#painting && !this.#controller.signal.aborted) {
      const { argsRaw, root } = this.#held.shift();
      this.#apply(argsRaw, root ?? parse(argsRaw.fragments));
    }
  }

  #apply(argsRaw, root) {
    this.#onProgress();
    if (argsRaw.mergeMode === "outer") {
      document.getElementById(root.id).replaceWith(root);
    } else if (!retouch(root)) {
      document.dispatchEvent(new CustomEvent(EVENT, { detail: { type: MERGE, argsRaw } }));
    }
    if (root.id === "preview") this.#painting = this.#resumeOncePainted();
  }

  async #resumeOncePainted() {
    await new Promise((resume) => {
      requestAnimationFrame(() => setTimeout(resume));
      setTimeout(resume, NO_FRAME_MS);
    });
    this.#painting = null;
    this.#applyHeld();
  }
}
