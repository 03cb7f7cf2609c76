// Where the page is: `#/campaign/screen/detail?filters`. Filters live in the address, so Back and reload keep them.

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @param {string} hash */
function parsed(hash) {
  const [path, search] = hash.split("?");
  const [campaign = "", screen = "", detail = ""] = path.split("/").slice(1).map(decoded);
  return { hash, campaign, screen, detail, query: Object.fromEntries(new URLSearchParams(search)) };
}

let last = parsed("");

/** Parsed once for each address, because a drawing asks at every turn. */
export function place() {
  const { hash } = location;
  if (hash !== last.hash) last = parsed(hash);
  return last;
}

/** @param {Record<string, unknown>} query */
export function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length
    ? `?${new URLSearchParams(given.flatMap(([name, value]) => [value].flat().map((item) => [name, String(item)])))}`
    : "";
}

/** Whether the GM has asked to look as a player. */
export const asPlayer = () => place().query.as === "player";

/** An address in the open campaign. @param {string} screen @param {string | number} [detail] @param {Record<string, unknown>} [query] */
export function link(screen, detail = "", query = {}) {
  const parts = [place().campaign, screen, detail].filter((part) => part !== "").map(encodeURIComponent);
  return `#/${parts.join("/")}${queryString({ as: place().query.as, ...query })}`;
}

/** @param {string} id */
export const campaignLink = (id) => `#/${encodeURIComponent(id)}`;

/** Changes filters without adding to the browser's history. @param {Record<string, unknown>} changes */
export function setQuery(changes) {
  const { screen, detail, query } = place();
  history.replaceState(null, "", link(screen, detail, { ...query, ...changes }));
}
