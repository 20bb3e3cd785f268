// The list of jobs, and one job from its start to its report.
import { get, page, path, post } from "../api.js";
import { action, button, caution, fill, h, heading, own, problem } from "../dom.js";
import { pagedList } from "../lists.js";
import { detailsButton, reportUrl, tryUrl } from "../results.js";
import { storedKinds } from "../spec.js";
import { origins } from "../study/form.js";
import { titled, when } from "../words.js";

const STATES = {
  queued: "Waiting",
  running: "Running",
  succeeded: "Done",
  failed: "Failed",
  cancelled: "Cancelled",
};
const TASKS = {
  train: "Training a model",
  evaluate: "Evaluating a model",
  corpus: "Reading a corpus",
  language_map: "Mapping languages",
  survey: "Mapping one file",
  distances: "Making an atlas",
  wordlist: "Reading a word list",
  correct: "Correcting an audit",
  change: "Studying sound change",
  unmask: "Unmasking a model",
  compare: "Comparing varieties",
  compare_features: "Comparing feature sets",
  grammar: "Learning a grammar",
  predict: "Identifying a file’s texts",
  audit: "Auditing a system",
};
const PAUSE = 500;

const isDone = ({ state }) => state !== "queued" && state !== "running";
const tag = ({ state }) => h(`span.tag.${state}`, STATES[state]);

function title({ task }) {
  const name = task.split(".").at(-1);
  return TASKS[name] ?? titled(name);
}

export const render = (id, signal) => (id ? one(id, signal) : all(signal));

/** Call `show` with the operation now and as it changes, until it ends or the user leaves. */
async function follow(operation, signal, show, pause) {
  await show(operation);
  while (!isDone(operation)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (signal.aborted) return;
    try {
      operation = await get(path("operations", operation.id));
    } catch (error) {
      if (error.status < 500 && error.status !== 429) throw error;
      await show(operation, error); // a job outlasts a server's restart
      continue;
    }
    await show(operation);
  }
}

async function all(signal) {
  const row = (first) => {
    const [name, state] = [h("span"), h("div.row")];
    const show = (operation) => {
      fill(name, operation.result?.name && [" · ", own(operation.result.name)]);
      fill(
        state,
        operation.state === "running" &&
          h("span.hint", `${Math.floor(operation.progress * 100)}%\u00a0`),
        tag(operation),
      );
    };
    follow(first, signal, show, 4 * PAUSE).catch((error) => fill(state, problem(error)));
    return h(
      "li",
      h(
        "div",
        h("a", { href: `#/jobs/${first.id}` }, title(first)),
        name,
        h("p.hint", when(first.created)),
      ),
      state,
    );
  };
  const first = await page("operations");
  return [
    heading("Jobs", "A job goes on when you close this page."),
    first.items.length
      ? h("section.card", pagedList("operations", first, row))
      : h(
          "p.card.empty",
          "No job has been started. ",
          h("a", { href: "#/analyse" }, "Analyse your own data."),
        ),
  ];
}

async function one(id, signal) {
  const first = await get(path("operations", id));
  const [state, step, trouble, output] = [
    h("span", { role: "status" }),
    h("span"),
    h("div"),
    h("div"),
  ];
  const bar = h("progress", { "aria-label": "Progress" });
  const cancel = button(
    "Cancel the job",
    action(output, () => post(path("operations", id, "cancel"))),
    ".danger",
  );
  const ending = h("div", bar, h("div.actions", cancel));

  async function show(operation, outage) {
    if (state.textContent !== STATES[operation.state]) fill(state, tag(operation));
    fill(
      step,
      !isDone(operation) &&
        operation.state === "running" &&
        operation.step &&
        titled(operation.step),
    );
    fill(
      trouble,
      outage &&
        caution("The server does not answer. This page keeps trying, and the job is not lost."),
    );
    bar.value = operation.progress;
    if (isDone(operation)) fill(ending, await outcome(operation, output));
  }

  follow(first, signal, show, PAUSE).catch((error) => fill(output, problem(error)));
  return [
    heading(
      title(first),
      `Started ${when(first.created)}. A job goes on when you close this page.`,
    ),
    h("section.card", h("p.row", state, step), ending, trouble, output),
  ];
}

async function outcome({ id, result, also, error }, output) {
  const back = origins.has(id) && h("a.button", { href: origins.get(id) }, "Back to the form");
  if (!result) {
    return [error ? problem({ message: error.detail }) : h("p", "Nothing of it was stored."), back];
  }
  const { kinds } = await storedKinds();
  const reported = [result, ...also].find(({ kind }) => kinds.get(kind)?.report);
  return [
    h(
      "p",
      "The result is ",
      h("a", { href: "#/stored" }, "stored"),
      " as ",
      h("strong", own(result.name ?? result.id)),
      ".",
    ),
    h(
      "div.row",
      reported &&
        h("a.button.primary", { href: reportUrl(reported.kind, reported.id) }, "Open the report"),
      result.kind === "models" && h("a.button", { href: tryUrl(result) }, "Try it on a text"),
      detailsButton(result.kind, result.id, output),
      back,
    ),
  ];
}
