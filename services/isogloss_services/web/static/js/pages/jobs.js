// The list of jobs, and one job from its start to its report.
import { get, page, path, post } from "../api.js";
import { action, button, caution, fill, h, heading, own, problem } from "../dom.js";
import { pagedList } from "../lists.js";
import { resultUrl } from "../results/addresses.js";
import { resultPanel } from "../results/panel.js";
import { openAgain } from "../results/steps.js";
import { STUDIES, studyAt } from "../studies/index.js";
import { titled, when } from "../words.js";

const STATES = {
  queued: "Waiting",
  running: "Running",
  succeeded: "Done",
  failed: "Failed",
  cancelled: "Cancelled",
};
const PAUSE = 500;

const isDone = ({ state }) => state !== "queued" && state !== "running";
const tag = ({ state }) => h(`span.tag.${state}`, STATES[state]);

const title = ({ task, origin }) =>
  STUDIES[origin && studyAt(origin.route, origin.request)]?.title ?? titled(task.split(".").at(-1));

/** The user's name for a job's result, and its files. */
const subject = ({ origin, result }) =>
  [origin?.request.name ?? result?.name, origin?.files.join(", ")]
    .filter(Boolean)
    .map((part) => [" · ", own(part)]);

export const render = (id, signal) => (id ? one(id, signal) : all(signal));

/** Call `show` with the operation now and as it changes, until it ends or the user leaves. */
async function follow(first, signal, show, pause) {
  let operation = first;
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
    const state = h("div.row");
    const show = (operation) => {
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
        subject(first),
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
    fill(step, operation.state === "running" && operation.step && titled(operation.step));
    fill(
      trouble,
      outage &&
        caution("The server does not answer. This page keeps trying, and the job is not lost."),
    );
    bar.value = operation.progress;
    if (isDone(operation)) fill(ending, await outcome(operation));
  }

  follow(first, signal, show, PAUSE).catch((error) => fill(output, problem(error)));
  return [
    heading(title(first), [
      `Started ${when(first.created)}`,
      subject(first),
      ". A job goes on when you close this page.",
    ]),
    h("section.card", h("p.row", state, step), ending, trouble, output),
  ];
}

async function outcome({ result, also, error, origin }) {
  const again =
    origin &&
    h(
      "div.actions",
      button("Back to the form", () => openAgain(origin)),
    );
  if (!result)
    return [
      error ? problem({ message: error.detail }) : h("p", "Nothing of it was stored."),
      again,
    ];
  const stored = await get(result.url).catch((failure) =>
    failure.status === 404 ? null : Promise.reject(failure),
  );
  if (!stored) return [h("p", "Its result has since been deleted."), again];
  const link = ({ kind, id, name }) => h("a", { href: resultUrl(kind, id) }, own(name ?? id));
  const beside = also.map((one, index) => [index ? ", " : " With it came ", link(one)]);
  return [
    h("p", "The result is stored as ", link(result), ".", beside, also.length > 0 && "."),
    await resultPanel(result.kind, stored),
  ];
}
