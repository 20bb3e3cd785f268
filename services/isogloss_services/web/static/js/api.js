// Calls the public API. A failure is thrown with the server's own message and code.
import { askForKey, currentKey, forgetKey, keysInUse } from "./key.js";

export class Refusal extends Error {
  constructor({ detail, code = "", status }) {
    super(detail);
    this.code = code;
    this.status = status;
  }
}

const NO_KEY = {
  status: 401,
  code: "key_needed",
  detail: "This server needs a key. Press “Key” to enter one.",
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

export const remove = (url) => call("DELETE", url).then(parsed);

/** The file that a route answers with. A route that takes a body gets a POST. */
export const download = (url, body) =>
  call(body ? "POST" : "GET", url, body && JSON.stringify(body));

/** `onprogress` gets the number of bytes sent. */
export function upload(file, onprogress) {
  const query = new URLSearchParams({ filename: file.webkitRelativePath || file.name });
  return call("POST", `/v1/uploads?${query}`, file, onprogress).then(parsed);
}

/** A page of a list, with `items` and `next`. */
export const page = (kind, after, limit = 25) =>
  get(`${path(kind)}?${new URLSearchParams({ limit: String(limit), ...(after && { after }) })}`);

/** Every item of a list, newest first. */
export async function everything(kind) {
  const items = [];
  let after = null;
  do {
    const found = await page(kind, after, 1000);
    items.push(...found.items);
    after = found.next;
  } while (after);
  return items;
}

/** An operation once it has succeeded. Its failure is thrown. */
export async function finished(started) {
  let operation = started;
  while (!operation.finished) operation = await get(`${path("operations", operation.id)}?wait=20`);
  if (operation.result) return operation;
  throw new Refusal(operation.error ?? { status: 409, detail: "The job was cancelled." });
}

const parsed = async (blob) => JSON.parse((await blob?.text()) || "null");

async function call(method, url, body, onprogress) {
  if (keysInUse() && !currentKey()) await askForKey();
  const key = currentKey();
  if (keysInUse() && !key) throw new Refusal(NO_KEY);
  const { status, response } = await send(method, url, key, body, onprogress);
  if (status >= 200 && status < 300) return response;
  if (status === 401) {
    if (currentKey() === key) forgetKey();
    if (!currentKey()) await askForKey(key && "That key is unknown, or was revoked.");
    if (!currentKey()) throw new Refusal(NO_KEY);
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
