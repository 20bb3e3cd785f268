// Where each page of the product is. They are whole paths, since the report viewer links to them.

const query = (values) => (values ? `?${new URLSearchParams(values)}` : "");

export const reportUrl = (kind, id) => `/static/report.html${query({ kind, id })}`;

export const resultUrl = (kind, id) => `/#/stored/${kind}/${encodeURIComponent(id)}`;

export const jobUrl = (id) => `/#/jobs/${id}`;

/** A study's form, filled in with a request if one is given. */
export const formUrl = (study, request) =>
  `/#/analyse/${study}${query(request && { with: JSON.stringify(request) })}`;

/** The values after the `?` of the present page's address. */
export const asked = () => Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));
