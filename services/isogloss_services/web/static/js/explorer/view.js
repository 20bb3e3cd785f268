// The view, which lives in the address, so that it can be shared and Back undoes a step.
import { fill, problem } from "../dom.js";

/** Fields as a query. A list repeats its name, and what is null or empty is left out. */
export function queryOf(fields) {
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    [value].flat().map((each) => [name, each]),
  );
  return new URLSearchParams(pairs.filter(([, value]) => value != null && value !== ""));
}

export class View {
  #listeners = [];

  /** `names` are the fields that it may have, of which `lists` may be repeated. */
  constructor(names, lists = []) {
    const query = new URLSearchParams(location.hash.split("?")[1]);
    const read = (name) => (lists.includes(name) ? query.getAll(name) : query.get(name));
    this.fields = Object.fromEntries(names.map((name) => [name, read(name)]));
  }

  /** A `passing` change, such as a drag, makes no step of the browser's history. */
  set(changes, { passing = false } = {}) {
    Object.assign(this.fields, changes);
    const address = `${location.hash.split("?")[0]}?${queryOf(this.fields)}`.replace(/\?$/, "");
    if (address === location.hash) return;
    history[passing ? "replaceState" : "pushState"](null, "", address);
    for (const listener of this.#listeners) listener();
  }

  /** Call `listener` with the named fields, now and whenever one of them changes. */
  watch(names, listener) {
    let last = null;
    const check = () => {
      const own = Object.fromEntries(names.map((name) => [name, this.fields[name]]));
      if (String(queryOf(own)) === last) return;
      last = String(queryOf(own));
      listener(own);
    };
    this.#listeners.push(check);
    check();
  }
}

/**
 * A function that runs `load` and hands the answer to `show`, or shows its failure in `output`.
 * One load runs at a time, and of those that wait only the last, so a slider never builds a queue.
 */
export function latest(output, load, show) {
  let waiting = null;
  return async (asked) => {
    const busy = waiting !== null;
    waiting = { asked };
    if (busy) return;
    output.ariaBusy = "true";
    for (let running = null; running !== waiting; ) {
      running = waiting;
      try {
        const answer = await load(running.asked);
        if (running === waiting) show(answer, running.asked);
      } catch (error) {
        if (running === waiting) fill(output, problem(error));
      }
    }
    waiting = null;
    output.ariaBusy = null;
  };
}
