// What the user has typed on each page. It lasts as long as the tab.

const item = (page) => `isogloss-draft-${page}`;

export const draft = (page) => JSON.parse(sessionStorage.getItem(item(page)) ?? "{}");

export function keepDraft(page, values) {
  try {
    sessionStorage.setItem(item(page), JSON.stringify(values));
  } catch {
    sessionStorage.removeItem(item(page)); // it is larger than the browser keeps
  }
}
