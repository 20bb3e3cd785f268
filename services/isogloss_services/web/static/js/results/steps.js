// What a stored result leads on to: its views, the studies that take it, and running it again.
import { get, path } from "../api.js";
import { action, button, h } from "../dom.js";
import { keepDraft } from "../drafts.js";
import { isStarter } from "../stored_choices.js";
import { STUDIES, studyAt } from "../studies/index.js";
import { formUrl, reportUrl } from "./addresses.js";

const explore = (kind) => [["Explore", (id) => `/#/explore/${kind}/${id}`]];
const PAGES = {
  "distance-matrices": explore("distance-matrices"),
  changes: explore("changes"),
  models: [["Try it on a text", (id) => `/#/identify/${id}`]],
  audits: [["Compare with another audit", (id) => `/#/compare-audits/${id}`]],
};

/** The ways to look at a result, as pairs of a label and an address. The first is the main one. */
export function views(kind, id, hasReport) {
  const pages = (PAGES[kind] ?? []).map(([label, url]) => [label, url(encodeURIComponent(id))]);
  const report = hasReport ? [["Open the report", reportUrl(kind, id)]] : [];
  return pages[0]?.[0] === "Explore" ? [...pages, ...report] : [...report, ...pages];
}

/** Links to the forms that take this result, filled in with it. */
export const nextSteps = (kind, result) =>
  Object.entries(STUDIES).flatMap(([key, study]) => {
    const request = study.after?.[kind]?.(result);
    return request ? [h("a.button", { href: formUrl(key, request) }, study.title)] : [];
  });

/** Open the form that made a result or a job, as it was filled in. */
export function openAgain({ route, request }) {
  const key = studyAt(route, request);
  keepDraft(key, request);
  location.assign(formUrl(key));
}

export const againButton = (kind, result, output, look) =>
  !isStarter(result) &&
  button(
    "Run again",
    action(output, async () => openAgain(await get(path(kind, result.id, "origin")))),
    look,
  );
