// Posts a form's fields from a page that stays open.

const TIMEOUT_MS = 10_000;

/**
 * Resolves to the server's status and text. The status is 0 if there was no answer
 * in time, or if it came from a proxy or a Wi-Fi portal.
 */
export async function post(url, fields, accept = "text/plain") {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { Accept: accept },
      signal: timeout.signal,
      keepalive: document.hidden, // the page may be closing
    });
    const ours = response.headers.get("Content-Type")?.startsWith(response.ok ? accept : "text/plain");
    return ours ? { status: response.status, text: await response.text() } : { status: 0 };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}
