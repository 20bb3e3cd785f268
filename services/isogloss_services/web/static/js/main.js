// Shows the page that the address names, as in #/jobs/ID.
import { fill, h, heading, problem } from "./dom.js";
import { askForKey, keysInUse } from "./key.js";

// Each module's `render(argument, signal)` gives the page. The signal fires when the user leaves.
const PAGES = {
  identify: () => import("./pages/identify.js"),
  align: () => import("./pages/align.js"),
  analyse: () => import("./pages/analyse.js"),
  jobs: () => import("./pages/jobs.js"),
  stored: () => import("./pages/stored.js"),
  explore: () => import("./pages/explore.js"),
  rewrite: () => import("./pages/rewrite.js"),
  "compare-audits": () => import("./pages/compare_audits.js"),
  api: () => import("./pages/reference.js"),
};

const main = document.querySelector("main");
const keyButton = document.getElementById("key");
let visit = new AbortController();

async function show({ moveFocus }) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, asked, ...parts] = location.hash.split("?")[0].split("/");
  const name = Object.hasOwn(PAGES, asked) ? asked : "identify";
  for (const link of document.querySelector("nav").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  }
  fill(main, h("p.waiting", "Loading…"));
  const content = await PAGES[name]()
    .then((page) => page.render(parts.map(decodeURIComponent).join("/"), signal))
    .catch((error) => [heading("This page cannot be shown"), problem(error)]);
  if (signal.aborted) return;
  const title = fill(main, content).querySelector("h1");
  document.title = `${title.textContent} · isogloss`;
  keyButton.hidden = !keysInUse();
  if (moveFocus) title.focus();
}

keyButton.addEventListener("click", async () => (await askForKey()) && show({ moveFocus: true }));
addEventListener("hashchange", () => show({ moveFocus: true }));
// A file dropped beside its target would otherwise replace the page.
for (const name of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(
    name,
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
}
show({ moveFocus: false });
