// Talking to the server, and what the page knows of the open campaign.

export const state = { me: null, id: null, campaign: null, sheets: [], everyone: false, onchange: () => {} };
export const isGm = () => ["owner", "gm"].includes(state.me.role);
export const mayTend = (id) => isGm() || (state.me.role === "player" && state.me.characters.includes(id));
export const sheetOf = (id) => state.sheets.find((sheet) => sheet.id === id);
export const path = (rest = "", query = {}) => {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return `/campaigns/${encodeURIComponent(state.id)}${rest}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
};
export const link = (...parts) => `#/${[state.id, ...parts].map(encodeURIComponent).join("/")}`;

export async function call(method, url, body, headers = {}) {
  const sent = body instanceof Blob || body === undefined ? body : JSON.stringify(body);
  const reply = await fetch(url, { method, body: sent, headers }).catch(() => {
    throw Object.assign(new Error("The server cannot be reached."), { status: 503 });
  });
  const answer = await reply.json().catch(() => null);
  if (reply.ok) return answer;
  const causes = answer?.errors?.map((fault) => (fault.field ? `${fault.field}: ${fault.cause}` : fault.entry && answer.errors.length > 1 ? `#${fault.entry}: ${fault.cause}` : fault.cause));
  throw Object.assign(new Error(causes?.join("; ") ?? `The server answered ${reply.status}.`), { status: reply.status });
}

export const read = (rest, query) => call("GET", path(rest, query));

let writing = Promise.resolve();

/** Runs writes in the order they were made, so that a quick Next Round cannot overtake a hit. */
export function inTurn(work) {
  const result = writing.then(work);
  writing = result.catch(() => {});
  return result;
}

/** Tries again under the same key, so a lost answer never doubles a hit. */
export async function write(url, body, version) {
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  if (version != null) headers["If-Match"] = `"${version}"`;
  for (let attempt = 1; ; attempt++) {
    try {
      const answer = await call("POST", url, body, headers);
      refresh();
      return answer;
    } catch (error) {
      if (error.status !== 503) throw error;
      if (attempt === 4) throw new Error(`${error.message} Look in the log before entering it again.`);
      await new Promise((resolve) => setTimeout(resolve, 400 * attempt));
    }
  }
}

let stale = false;
let reading = null;

/** Reads the campaign again. Calls made meanwhile share one more reading. */
export function refresh() {
  stale = true;
  reading ??= (async () => {
    try {
      while (stale && state.id) {
        stale = false;
        const id = state.id;
        const [campaign, { characters }] = await Promise.all([read(), read("/characters", { present: !state.everyone })]);
        if (id !== state.id) continue;
        Object.assign(state, { campaign, sheets: characters });
        await state.onchange();
      }
    } catch (error) {
      state.ontrouble(error);
    } finally {
      reading = null;
    }
  })();
  return reading;
}

let stream = null;

/** A hidden tab lets its stream go, because a browser allows only six connections to one server. */
export function follow() {
  stream?.close();
  if (!state.id || document.hidden) return;
  const source = (stream = new EventSource(path("/stream")));
  source.onmessage = refresh;
  source.onopen = () => (document.body.classList.remove("offline"), refresh());
  source.onerror = () => {
    document.body.classList.add("offline");
    if (source.readyState === EventSource.CLOSED) refresh().then(() => setTimeout(() => stream === source && follow(), 2000));
  };
}

document.addEventListener("visibilitychange", follow);
