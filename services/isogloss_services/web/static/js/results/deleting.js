// Deleting a result or an upload, after asking.
import { path, remove } from "../api.js";
import { action, ask, button, h } from "../dom.js";
import { spelt, when } from "../words.js";

const KEPT = {
  stored_separately: "was stored in its own right",
  needed: "is still needed",
  made_from_it: "was made from it, and may quote its text",
  in_inbox: "is in the inbox",
};

/** `ondeleted` gets sentences that say what else went, and what stays. */
export function deleteButton(kind, { id, created }, name, output, ondeleted) {
  const confirmed = async () => {
    const warning = `This deletes the one stored on ${when(created)}, with any text that only it needs. It cannot be undone.`;
    if (!(await ask(`Delete “${name}”?`, h("p", warning), "Delete"))) return;
    const deletion = await remove(path(kind, id)).catch(async (error) => {
      if (error.code !== "in_use") throw error;
      const cause = h("p", spelt(error.message.split(" Delete those")[0]));
      const isSure = await ask("Something still needs it", cause, "Delete it all the same");
      return isSure && remove(`${path(kind, id)}?force=true`);
    });
    if (deletion !== false) ondeleted(account(name, deletion ?? {}));
  };
  return button("Delete", action(output, confirmed), ".quiet.danger");
}

function account(name, { deleted = [], kept = [] }) {
  const named = (item) => `“${item.name ?? item.id}” among the ${item.kind.replace("-", " ")}`;
  const also = deleted.slice(1).map(named);
  return [
    `Deleted “${name}”${also.length ? `, and with it ${also.join(", ")}` : ""}.`,
    ...kept.map((item) => `Kept ${named(item)}, which ${KEPT[item.reason]}.`),
  ].join(" ");
}
