// The player's only way to the service.

/** @import { Answers } from "./answers.js" */
/** @typedef {Record<string, string | number | bigint | undefined>} Query */

const PATIENCE_MS = 30_000;

/** The question is wrong, so asking again won't help. The message is for people. */
export class Refusal extends Error {
  /** @param {string} detail @param {string[]} fields The parameters at fault. */
  constructor(detail, fields = []) {
    super(detail);
    this.fields = fields;
  }
}

/** The service gave no answer, and may give one later. */
export class Outage extends Error {}

/** Whether a request ended because nobody wants its answer any more. @param {unknown} error */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * For a question that is asked again and again, where only the latest answer matters. Each call of
 * the result aborts the request before, and gives the signal for the next.
 * @param {AbortSignal} signal ends them all
 */
export function latestOnly(signal) {
  let latest = new AbortController();
  return () => {
    latest.abort();
    latest = new AbortController();
    return AbortSignal.any([signal, latest.signal]);
  };
}

/** @param {string} path @param {Query} query */
export function url(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * @template {keyof Answers} Path
 * @param {Path} path @param {Query} query @param {AbortSignal} signal
 * @param {string} [body] Makes it a POST.
 * @returns {Promise<Answers[Path]>}
 */
export async function ask(path, query, signal, body) {
  return JSON.parse(await askText(path, query, signal, body));
}

/** @param {string} path @param {Query} query @param {AbortSignal} signal @param {string} [body] */
export async function askText(path, query, signal, body) {
  let response, text;
  try {
    response = await fetch(url(path, query), {
      method: body === undefined ? "GET" : "POST",
      body,
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    text = await response.text();
  } catch (cause) {
    signal.throwIfAborted();
    throw new Outage("The service cannot be reached.", { cause });
  }
  signal.throwIfAborted();
  if (!response.ok) throw failure(response, text);
  return text;
}

/** @param {Response} response @param {string} text */
function failure({ status, headers }, text) {
  // A proxy in front of the service writes its own errors, which are no problem documents.
  const problem = headers.get("Content-Type")?.includes("problem+json") ? JSON.parse(text) : {};
  const detail = problem.detail ?? `The service answered with status ${status}.`;
  if (status >= 500 || status === 429) return new Outage(detail);
  return new Refusal(detail, Object.keys(problem.errors ?? {}));
}
