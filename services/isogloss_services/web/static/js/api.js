// Calls the public API. A failure is thrown with the server's own message and code.
import { askForKey, currentKey, keysInUse } from "./key.js";

export class Refusal extends Error {
  constructor({ detail, code, status }) {
    super(detail);
    Object.assign(this, { code, status });
  }
}

const NO_KEY = {
  status: 401,
  code: "key_needed",
  detail: "This server needs a key. Reload the page to enter one.",
};
const NO_ANSWER = {
  status: 503,
  code: "no_answer",
  detail: "The server did not answer. Check that it is running, and try again.",
};

/** The route under /v1 made of these parts. */
export const path = (...parts) => `/v1/${parts.map(encodeURIComponent).join("/")}`;

export const get = (url) => call("GET", url).then(parsed);

export const post = (url, body) => call("POST", url, body && JSON.stringify(body)).then(parsed);

export const remove = (url) => call("DELETE", url);

export const download = (url) => call("GET", url);

/** `onprogress` gets the number of bytes sent. */
export function upload(file, onprogress) {
  const query = new URLSearchParams({ filename: file.webkitRelativePath || file.name });
  return call("POST", `/v1/uploads?${query}`, file, onprogress).then(parsed);
}

/** A page of a list, with `items` and `next`. */
export const page = (kind, after, limit = 25) =>
  get(`${path(kind)}?${new URLSearchParams({ limit, ...(after && { after }) })}`);

/** Each name among the results of a kind, with its newest version. */
export async function named(kind) {
  const newest = new Map();
  let after = null;
  do {
    const found = await page(kind, after, 1000);
    for (const item of found.items) {
      const reference = item.name ?? item.id;
      if (!newest.has(reference)) newest.set(reference, item);
    }
    after = found.next;
  } while (after);
  return newest;
}

const parsed = async (blob) => JSON.parse(await blob.text());

async function call(method, url, body, onprogress) {
  if (keysInUse() && !currentKey()) await askForKey();
  const key = currentKey();
  if (keysInUse() && !key) throw new Refusal(NO_KEY);
  const { status, response } = await send(method, url, key, body, onprogress);
  if (status >= 200 && status < 300) return response;
  if (status === 401) {
    const complaint = key && "That key is unknown, or was revoked.";
    if (currentKey() === key && !(await askForKey(complaint))) throw new Refusal(NO_KEY);
    return call(method, url, body, onprogress);
  }
  const details = await parsed(response).catch(() => null);
  if (details?.code) throw new Refusal(details);
  // A proxy answered, and not isogloss.
  throw new Refusal(
    status === 413 ? { status, detail: "That is more than this server accepts." } : NO_ANSWER,
  );
}

// XMLHttpRequest, because fetch does not tell how far an upload has come.
function send(method, url, key, body, onprogress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.responseType = "blob";
    if (key) request.setRequestHeader("Authorization", `Bearer ${key}`);
    if (body)
      request.setRequestHeader(
        "Content-Type",
        body instanceof Blob ? "application/octet-stream" : "application/json",
      );
    if (onprogress) request.upload.onprogress = (event) => onprogress(event.loaded);
    request.onloadend = () => resolve(request);
    request.send(body);
  });
}
