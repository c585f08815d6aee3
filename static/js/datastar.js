// Everything that the scripts know about Datastar. The attribute that lends
// them its actions is in web/view/datastar.go.
import "../datastar/datastar.js";
import { retouch } from "./retouch.js";

const EVENT = "datastar-sse";
const MERGE = "datastar-merge-fragments";

/**
 * A request for a page's fragments. They are held back until merge is called,
 * so it can be sent before it is known to be wanted. Datastar's events name only
 * the element that asked: abort one request before its element makes the next.
 */
export class FragmentRequest {
  #controller = new AbortController();
  #held = [];
  #onProgress = null;
  #status = 0;
  #complete;

  constructor(url, element = document.body) {
    this.href = url.href;
    const target = new URL(url);
    target.searchParams.set("idioma", document.documentElement.dataset.language);
    const { signal } = this.#controller;
    document.addEventListener(EVENT, (event) => event.detail.elId === element.id && this.#receive(event), { signal, capture: true });
    // Left to itself, Datastar would repeat a failed or backgrounded request.
    const detail = { url: target.href, options: { abort: signal, retryMaxCount: 0, openWhenHidden: true } };
    element.dispatchEvent(new CustomEvent("fetch-fragments", { detail }));
    this.#complete = Promise.resolve(detail.reply).then(() => !signal.aborted, () => false);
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
    for (const detail of this.#held.splice(0)) document.dispatchEvent(new CustomEvent(EVENT, { detail }));
    const complete = await this.#complete;
    clearTimeout(watchdog);
    this.abort();
    return complete ? this.#status : 0;
  }

  abort() {
    this.#controller.abort();
  }

  #receive(event) {
    const { type, argsRaw } = event.detail;
    if (type === "error") this.#status = Number(argsRaw.status);
    if (type !== MERGE) return;
    this.#status = 200;
    if (this.#onProgress) this.#onProgress();
    else this.#held.push(event.detail);
    if (!this.#onProgress || (!argsRaw.mergeMode && retouch(argsRaw.fragments))) event.stopPropagation();
  }
}
