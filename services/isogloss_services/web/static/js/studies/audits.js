// Audits of other systems.
import { get } from "../api.js";

const OUTPUTS = "examples/filter_outputs.csv";
const role = (label, hint, more) => ({ label, hint, removable: true, ...more });
const rare = (label, hint, usual) => role(label, hint, { rare: true, usual });

const VARIETY = role("Variety", "If there is none, choose a model below to infer it.", {
  counted: true,
});
const LABEL = role("Label", "The right answer.", { counted: true });
const GROUPING = {
  expected: rare("Expected reply", "What a right reply says."),
  author: rare("Author", "One author’s rows count as related.", ["author", "speaker", "user"]),
  register_column: rare("Register", "Gaps are also given within registers.", ["register"]),
  pair: rare("Pair", "Links versions of the same content."),
  by: rare("Repeat by", "The audit is repeated within each value of this column.", []),
};
const SYSTEM = {
  system: { description: "Whoever runs this server names the systems that it may call." },
};
const TASK_METRICS = {
  wer: "Word error rate",
  cer: "Character error rate",
  row_wer: "Mean of each row’s word error rate",
  chrf: "chrF, for translations",
  span_f1: "Span F1, for tags",
  exact_match: "Exact match",
  token_f1: "Token F1",
};
const offers = ({ values }) => ({
  reference: values("variety"),
  compare: values("variety"),
  positive: [...new Set([...values("label"), ...values("prediction")])],
});
const lacksVariety = (request, { columns, column }) =>
  columns &&
  !(column("variety") || request.model || request.probability || request.rewrite) &&
  "Choose the column that holds the `variety`, or a `model` to infer it.";

const AUDIT = {
  title: "Audit a system’s outputs",
  lead: "Find out whether a classifier, a filter or a recogniser works worse for some varieties than for others.",
  needs: "A table of the system’s outputs",
  verb: "Audit",
  service: "auditor",
  route: "/v1/audits",
  files: [
    {
      field: "upload",
      label: "Outputs",
      hint: "A spreadsheet or CSV file with a row for each text: its variety, what the system said and, if you know it, the right answer.",
      columns: {
        variety: VARIETY,
        label: LABEL,
        prediction: role("Prediction", "The system’s answer."),
        score: role("Score", "Or its answer as a number, with a threshold below."),
        reply: rare("Reply", "Or a chatbot’s reply."),
        measure: rare("Measure", "Or a number to average, such as an error rate.", []),
        weight: rare("Weight", "How much each row counts in the measure.", []),
        text: rare("Text"),
        ...GROUPING,
      },
    },
  ],
  featured: ["reference", "threshold", "positive", "tolerance", "model"],
  omit: ["system", "prompt", "answer", "resume", "rewrite", "language", "rule", "density"],
  offers,
  refuses(request, table) {
    const has = (...roles) => roles.some(table.column);
    if (!table.columns) return null;
    if (!has("prediction", "score", "reply", "measure"))
      return "Choose the column that holds what the system said: its `prediction` or its `score`.";
    const isOnlyScored = !has("prediction", "reply", "measure") && !request.metric;
    if (isOnlyScored && request.threshold == null && !request.tolerance && !request.tolerances)
      return "Give the `threshold` from which a score counts as a positive answer.";
    return lacksVariety(request, table);
  },
  after: { models: ({ id }) => ({ model: id }) },
  example: { upload: OUTPUTS, threshold: 0.5 },
};

export const AUDITS = {
  audit: AUDIT,
  "live-audit": {
    title: "Audit a live system",
    lead: "Send texts to a classifier or a chatbot, and find out whether it treats some varieties worse.",
    needs: "Texts, and a system that this server may call",
    verb: "Audit",
    service: "auditor",
    route: "/v1/audits",
    takes: ({ system }) => system != null,
    files: [
      {
        field: "upload",
        label: "Texts",
        hint: "A spreadsheet or CSV file with a text in each row, its variety and, if you know it, the right answer. With standard text alone, choose varieties to rewrite it into.",
        columns: {
          text: { label: "Text", needed: true },
          variety: VARIETY,
          label: LABEL,
          ...GROUPING,
        },
      },
    ],
    needed: ["system"],
    async fields() {
      const { varieties } = await get("/v1/rewrites/varieties").catch(() => ({ varieties: null }));
      const choices = varieties?.map(({ code, name }) => [code, name]);
      return { ...SYSTEM, rewrite: { label: "Rewrite with the features of", choices } };
    },
    featured: ["system", "rewrite", "prompt", "answer", "reference", "positive", "model"],
    omit: ["prediction", "score", "reply", "measure", "weight"],
    offers,
    refuses: lacksVariety,
  },
  "task-audit": {
    ...AUDIT,
    title: "Audit transcripts, translations or tags",
    lead: "Find out whether a speech recogniser, a translator or a tagger makes more errors for some varieties.",
    needs: "Each right answer beside the system’s",
    takes: ({ metric = [] }) => metric.some((name) => name in TASK_METRICS),
    files: [
      {
        ...AUDIT.files[0],
        columns: {
          variety: VARIETY,
          label: { label: "Right answer", needed: true },
          prediction: { label: "System’s answer", needed: true },
          ...GROUPING,
        },
      },
    ],
    fields: () => ({ metric: { description: "", choices: Object.entries(TASK_METRICS) } }),
    featured: ["metric", "tolerance", "reference", "normalise"],
    refuses: (request, table) =>
      request.metric ? lacksVariety(request, table) : "Tick a `metric` to judge.",
    after: null,
    example: { upload: "examples/transcripts.csv", metric: ["wer"], tolerance: 0.05 },
  },
  guise: {
    title: "Probe a language model’s stereotypes",
    lead: "Show a language model the same content in two varieties, and see which traits it gives each speaker.",
    verb: "Probe",
    service: "auditor",
    route: "/v1/guises",
    files: [
      {
        field: "upload",
        label: "Matched texts",
        hint: "A table with the columns “pair”, “variety” and “text”, in which each pair has the same content in every variety.",
        columns: { author: GROUPING.author },
      },
    ],
    fields: () => SYSTEM,
    featured: ["system", "reference", "trait"],
  },
  "inferred-audit": {
    ...AUDIT,
    title: "Audit with uncertain varieties",
    lead: "If a table gives only the probability of each text’s variety, the gaps can be estimated, and then corrected by a labelled sample.",
    needs: null,
    takes: ({ probability }) => probability != null,
    after: null,
    featured: ["probability", "model", "reference", "threshold"],
    example: {
      upload: OUTPUTS,
      threshold: 0.5,
      probability: { Moor: "p_moor" },
      reference: "Hill",
    },
  },
  correction: {
    title: "Correct an audit",
    lead: "An audit of inferred varieties has no verdict until a sample is labelled. The audit’s page gives you the sample.",
    verb: "Correct",
    service: "auditor",
    route: "/v1/audits/corrections",
    files: [
      {
        field: "upload",
        label: "Labelled sample",
        hint: "The audit’s “Sample to label”, with a variety in each row.",
      },
    ],
    featured: ["audit"],
    after: { audits: ({ id, inference, judge }) => (inference || judge) && { audit: id } },
    example: { audit: "example-inferred-audit", upload: "examples/labelled_sample.csv" },
  },
};
