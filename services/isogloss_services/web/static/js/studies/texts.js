// Texts with their varieties, as every study of them takes them.

const COLUMNS = {
  text: { label: "Text", needed: true },
  variety: { label: "Variety", usual: ["variety", "varieties"], needed: true },
  group: {
    label: "Group",
    usual: ["group", "author", "speaker", "user", "site", "outlet"],
    removable: true,
    hint: "An author or a site. Its texts are never both learned from and tested on.",
  },
};

export const TEXTS = {
  field: "uploads",
  reading: "reading",
  stored: { field: "corpus", kind: "corpora", label: "Corpora" },
  folder: true,
  label: "Texts",
  hint: "A spreadsheet or CSV file with a text and its variety in each row, or a folder that holds a folder of texts for each variety.",
  columns: COLUMNS,
};

export const UNLABELLED_TEXTS = {
  ...TEXTS,
  hint: "A spreadsheet or CSV file with a text in each row, or plain text files.",
  columns: { text: COLUMNS.text },
};

export const fromCorpus = ({ id }) => ({ corpus: id });
