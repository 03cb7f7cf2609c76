// One request to the server.
import { place, queryString } from "../ui/place.js";

const PATIENCE_MS = 20_000;

export class Problem extends Error {
  /**
   * @param {number} status 0 if no answer came @param {Fault[]} faults @param {string} [error] its name
   * @param {string} [detail] the faults as the terminal gives them, each after the name of its field
   */
  constructor(status, faults, error, detail) {
    super(faults.map((fault) => fault.cause).join("; "));
    this.status = status;
    this.faults = faults;
    this.error = error;
    this.detail = detail;
  }

  /** The server, or a proxy before it, did not say whether it stored anything. Only a retry with the same key is safe. */
  get isUncertain() {
    return this.status === 0 || this.status >= 500 || this.status === 408 || this.status === 429;
  }
}

/**
 * Fills a route's `{…}` from `given`, whose other values become the query. `campaign` defaults to the open one.
 * @param {Route} route @param {Record<string, unknown>} [given]
 */
export function url(route, given = {}) {
  const query = { ...given };
  const path = route.replaceAll(/{(\w+)}/g, (_, name) => {
    delete query[name];
    return encodeURIComponent(String(given[name] ?? place().campaign));
  });
  return path + queryString(query);
}

/** @param {string} address @param {string} flag */
export const withFlag = (address, flag) => `${address}${address.includes("?") ? "&" : "?"}${flag}=true`;

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Resolves to the answer's JSON, or its text if it is not JSON. Rejects with a `Problem`. A `Blob` is sent as it is.
 * @param {string} method @param {string} address @param {unknown} [body] @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function request(method, address, body, headers = {}) {
  const isJson = body !== undefined && !(body instanceof Blob);
  let reply, answer;
  try {
    reply = await fetch(address, {
      method,
      body: isJson ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body),
      headers: isJson ? { "Content-Type": "application/json", ...headers } : headers,
      signal: body instanceof Blob ? null : AbortSignal.timeout(PATIENCE_MS),
    });
    const text = await reply.text();
    answer = text && reply.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
  } catch {
    throw new Problem(0, [{ cause: "The server cannot be reached." }]);
  }
  if (reply.ok) return answer;
  const faults = answer.errors ?? [{ cause: `The server answered ${reply.status}.` }];
  throw new Problem(reply.status, faults, answer.error, answer.detail);
}
