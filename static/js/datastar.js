// Everything that the scripts know about Datastar. The attribute that lends
// them its @get is in web/view/datastar.go.
import "../datastar/datastar.js";
import { inPageLanguage } from "./page.js";

const EVENT = "datastar-sse";

/**
 * A request for fragments, which Datastar gets to merge only once merge is called.
 * Its events name only the element that asked: abort one request before that element makes the next.
 */
export class FragmentRequest {
  #controller = new AbortController();
  #held = [];
  #receive = (detail) => this.#held.push(detail);
  #status = 0;
  #reply;

  constructor(url, element = document.body) {
    this.href = String(url);
    const { signal } = this.#controller;
    const intercept = (event) => {
      const { type, elId, argsRaw } = event.detail;
      if (elId !== element.id) return;
      if (type === "error") this.#status = Number(argsRaw.status);
      if (type !== "datastar-merge-fragments") return;
      event.stopImmediatePropagation();
      this.#status = 200;
      this.#receive({ type, argsRaw });
    };
    document.addEventListener(EVENT, intercept, { signal, capture: true });
    // Left to itself, Datastar would repeat a failed or backgrounded request.
    const detail = {
      url: inPageLanguage(url).href,
      options: { abort: signal, retryMaxCount: 0, openWhenHidden: true },
    };
    element.dispatchEvent(new CustomEvent("fetch-fragments", { detail }));
    this.#reply = Promise.resolve(detail.reply).catch(() => this.abort());
  }

  /**
   * Calls onFragment with a function that merges each fragment, and with its HTML. It gives up after
   * a silence of patience milliseconds. Resolves to the HTTP status, or to 0 if there was no whole answer.
   */
  async merge(patience, onFragment) {
    const { signal } = this.#controller;
    let watchdog = setTimeout(() => this.abort(), patience);
    this.#receive = (detail) => {
      if (signal.aborted) return;
      clearTimeout(watchdog);
      watchdog = setTimeout(() => this.abort(), patience);
      onFragment(() => document.dispatchEvent(new CustomEvent(EVENT, { detail })), detail.argsRaw.fragments);
    };
    this.#held.splice(0).forEach(this.#receive);
    await this.#reply;
    const status = signal.aborted ? 0 : this.#status;
    this.abort();
    return status;
  }

  abort() {
    this.#controller.abort();
  }
}
