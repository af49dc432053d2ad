// Requests to the server. None of them throws: a failure comes back as an `error`.

const PAGE = crypto.randomUUID();

/**
 * @param {string} path
 * @param {BodyInit} body
 * @returns {Promise<any>}
 */
async function post(path, body, keepalive = false) {
  try {
    const response = await fetch(path, { method: "POST", body, keepalive });
    if (response.headers.get("content-type")?.includes("json")) return await response.json();
    return failed(await response.text(), "");
  } catch {
    return failed("the server cannot be reached", "If 'reasoner serve' has stopped, start it again.");
  }
}

/**
 * @param {string} cause
 * @param {string} mend
 */
function failed(cause, mend) {
  return { error: { cause, mend, file: null, line: null } };
}

/**
 * @param {"start" | "read" | "save" | "rename" | "compare"} action
 * @param {object} request
 */
export function files(action, request = {}, outlivesThePage = false) {
  return post(`files/${action}`, JSON.stringify(request), outlivesThePage);
}

/**
 * Write a new file in the folder. The reply has the name that it got.
 * @param {string} name
 * @param {Blob | string} content
 */
export function addFile(name, content) {
  return post(`files/add?name=${encodeURIComponent(name)}`, content);
}

/** @type {Record<string, number>} The number of each stream's latest request. */
const latest = {};
/** @type {Map<string, "view" | "answer" | "panel">} The streams that await a reply, with their lanes. */
const waiting = new Map();

/**
 * A lane is a process. A newer request in the same stream cancels this one, whose reply is then `cancelled`.
 * @param {"view" | "answer" | "panel"} lane
 * @param {string} action
 * @param {object} request
 */
export async function work(lane, action, request, stream = action) {
  const number = (latest[stream] = (latest[stream] ?? 0) + 1);
  waiting.set(stream, lane);
  const reply = await post(`lanes/${lane}/${action}?stream=${PAGE}-${stream}&number=${number}`, JSON.stringify(request));
  if (number !== latest[stream]) return { cancelled: true };
  waiting.delete(stream);
  return reply;
}

/** @param {string[]} streams Those whose replies are no longer wanted. */
export function cancel(...streams) {
  for (const stream of streams) {
    const lane = waiting.get(stream);
    if (lane) work(lane, "cancel", {}, stream);
  }
}
