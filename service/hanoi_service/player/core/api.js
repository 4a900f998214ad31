// The player's only way to the service.

/** @import { paths } from "openapi" */
/** @typedef {keyof paths extends `/${infer Name}` ? Name : never} Endpoint */
/**
 * @template {Endpoint} Name
 * @typedef {paths[`/${Name}`]["post"] extends
 *   {responses: {200: {content: {"application/json": infer Json}}}}
 *   ? Json : never} Answer
 */
/** @typedef {Record<string, string | number | bigint | undefined>} Query */

const PATIENCE_MS = { GET: 30_000, POST: 600_000 };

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

/** @param {string} path @param {Query} query */
export function url(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * @template {Endpoint} Path
 * @param {Path} path @param {Query} query @param {AbortSignal} signal
 * @param {BodyInit} [body] Makes it a POST.
 * @returns {Promise<Answer<Path>>}
 */
export async function ask(path, query, signal, body) {
  const text = await (await askFile(path, query, signal, body)).text();
  signal.throwIfAborted();
  return JSON.parse(text);
}

/**
 * The whole answer, under the name that the service gives it.
 * @param {string} path @param {Query} query @param {AbortSignal} signal @param {BodyInit} [body]
 */
export async function askFile(path, query, signal, body) {
  const method = body === undefined ? "GET" : "POST";
  const ending = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS[method])]);
  let response, blob;
  try {
    response = await fetch(url(path, query), { method, body, signal: ending });
    blob = await response.blob();
  } catch (cause) {
    signal.throwIfAborted();
    throw new Outage("The service cannot be reached.", { cause });
  }
  const fault = response.ok ? null : failure(response, await blob.text());
  signal.throwIfAborted();
  if (fault) throw fault;
  const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "");
  return new File([blob], name?.[1] ?? `${path}.${query.format}`, { type: blob.type });
}

/** @param {Response} response @param {string} text */
function failure({ status, headers }, text) {
  // A proxy in front of the service writes its own errors, which are no problem documents.
  const problem = headers.get("Content-Type")?.includes("problem+json") ? JSON.parse(text) : {};
  const detail = problem.detail ?? `The service answered with status ${status}.`;
  if (status >= 500 || status === 429) return new Outage(detail);
  return new Refusal(detail, Object.keys(problem.errors ?? {}));
}
