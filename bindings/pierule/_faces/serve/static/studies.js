// "Is it fair?" and the remedies: asked here, run by the server, and shown as they sharpen.

import { ask } from "./api.js";
import { $, element, shape } from "./dom.js";

const POLL = 700;
const VERDICTS = { first: "favours first", second: "favours second" };
const OUTLOOKS = {
  first: "It favours the first player.",
  second: "It favours the second player.",
  even: "It is even.",
  unknown: "It is too early to say.",
};

let game = null;
let listeners = {};
let watching = new AbortController();

const percent = (share) => `${Math.round(100 * share)}%`;
const isOpen = ({ status }) => status === "waiting" || status === "running";
const note = (text) => element("p", { className: "note" }, text);

// The first player's score and its interval, over the band that counts as fair.
function gauge({ score, low, high }, margin = 0.05) {
  const svg = shape("svg", { class: "gauge", viewBox: "0 0 100 10", "aria-hidden": true });
  svg.append(
    shape("rect", { class: "track", width: 100, height: 10 }),
    shape("rect", { class: "fair", x: 50 - 100 * margin, width: 200 * margin, height: 10 }),
    shape("line", { x1: 100 * low, x2: 100 * high, y1: 5, y2: 5 }),
    shape("circle", { cx: 100 * score, cy: 5, r: 3 }),
  );
  return svg;
}

function scores(rows, margin, head) {
  const lines = rows.map((row) => {
    const figures = `${percent(row.score)} (${percent(row.low)}–${percent(row.high)})`;
    const cells = [head(row), gauge(row, margin), figures, VERDICTS[row.verdict] ?? row.verdict];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  });
  return element("table", { className: "scores" }, element("caption", {}, "The first player's score"), ...lines);
}

function state(study) {
  if (study.status === "failed") return [element("p", { className: "reason" }, study.error)];
  if (study.status === "cancelled") return [note("It was cancelled. Any figures are those that it had by then.")];
  if (!isOpen(study)) return [];
  const words = study.ahead ? `Waiting for ${study.ahead} more…` : `Working${study.stage?.replace(/^\w+/, "") ?? ""}…`;
  const onclick = () => act(() => ask(`studies/${study.id}/cancel`, {}));
  return [element("div", { className: "row" }, element("progress", {}), words, element("button", { onclick }, "Cancel"))];
}

function fairness(study) {
  const parts = state(study);
  const [answer, ...details] = study.summary?.split("\n") ?? [study.best];
  if (study.outlook) parts.push(element("h3", {}, OUTLOOKS[study.outlook]));
  if (answer) parts.push(element("p", {}, answer));
  if (study.levels) parts.push(scores(study.levels, study.margin, ({ level }) => level));
  if (study.status !== "done") return parts;

  const link = (text, what, more) => element("a", { href: `api/studies/${study.id}/${what}`, ...more }, text);
  const actions = [
    link("Open the report", "report", { target: "_blank" }),
    link("Download the report", "report", { download: `${game.name}.html` }),
  ];
  if (study.model) {
    actions.unshift(element("button", { id: "challenge", onclick: listeners.challenge }, "Play the trained bot"));
    actions.push(link("Download the model", "model", { download: `${game.name}.model` }));
  }
  return [...parts, ...details.map(note), element("div", { className: "row" }, ...actions)];
}

function remedies(study) {
  if (!study.rows) return state(study);
  const use = ({ variant, options }) =>
    element("button", { title: "Use these rules", onclick: () => listeners.use(options) }, variant);
  return [scores(study.rows, study.margin, use), note(study.summary.replaceAll("\n", " "))];
}

async function watch() {
  watching.abort();
  const { signal } = (watching = new AbortController());
  const shown = {};
  for (let going = true; going; ) {
    const latest = await ask("studies/latest", { spec: game.spec }, signal).catch((error) => {
      if (!signal.aborted) listeners.report(error);
    });
    if (!latest) return;
    for (const [kind, draw] of Object.entries({ fairness, remedies })) {
      // A button that is drawn anew would lose the click that is under way.
      if (shown[kind] === (shown[kind] = JSON.stringify(latest[kind] ?? null))) continue;
      $(kind).replaceChildren(...(latest[kind] ? draw(latest[kind]) : []));
      $(`ask-${kind}`).disabled = Boolean(latest[kind] && isOpen(latest[kind]));
    }
    if (latest.fairness?.model) listeners.trained();
    going = Object.values(latest).some(isOpen);
    if (going) await new Promise((done) => setTimeout(done, POLL));
    if (signal.aborted) return;
  }
}

const act = (request) => request().then(watch, listeners.report);

export function showStudies(shown) {
  game = shown;
  watch();
}

export function setUpStudies(given) {
  listeners = given;
  for (const kind of ["fairness", "remedies"]) {
    $(`ask-${kind}`).onclick = () =>
      act(() => ask("studies/start", { kind, spec: game.spec, title: game.own_title, effort: Number($("effort").value) }));
  }
}
