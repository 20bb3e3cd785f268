// Plays an atlas's recordings.
import { download } from "../api.js";
import { action, h } from "../dom.js";
import { queryOf } from "./view.js";

let speaker = null;

/** A button for each of a site's recordings of a word. */
export function players(route, site, word, files) {
  const failure = h("span");
  const play = (take) => async () => {
    speaker ??= new AudioContext();
    const file = await download(`${route}/recording?${queryOf({ site, word, take })}`);
    const buffer = await speaker.decodeAudioData(await file.arrayBuffer());
    const source = new AudioBufferSourceNode(speaker, { buffer });
    source.connect(speaker.destination);
    source.start();
  };
  const player = (file, k) =>
    h(
      "button.button.quiet",
      {
        type: "button",
        "aria-label": `Play ${file}`,
        title: file,
        onclick: action(failure, play(k + 1)),
      },
      files.length > 1 ? `▶ ${k + 1}` : "▶",
    );
  return [files.map(player), failure];
}
