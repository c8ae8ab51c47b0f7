// The game in progress, and what each control does to it.

import { recall, remember } from "./address.js";
import { ask } from "./api.js";
import { showBoard } from "./board.js";
import * as controls from "./controls.js";
import { $, download } from "./dom.js";
import * as panels from "./panels.js";
import { setUpStudies, showStudies } from "./studies.js";

const PAUSE = 600; // Milliseconds in which to see a throw that the bot will answer.
const main = document.querySelector("main");

// `view` is the position after the first `cursor` moves of `history`.
let now = { game: null, history: [], cursor: 0, view: null };
let running = new AbortController();

const seat = () => $("seat").value;
const isHuman = (player) => player >= 0 && seat().includes(player);
const position = ({ game, history, cursor }) => ({
  spec: game.spec,
  moves: history.slice(0, cursor).map(({ name }) => name),
});
const search = () => ({ ...position(now), bot: $("bot").value, seconds: Number($("seconds").value) });

function report(error) {
  $("error").textContent = error?.message ?? "";
  $("error").hidden = !error;
}

// Runs a task in place of the one that is running, whose late answers are dropped.
async function run(task) {
  running.abort();
  const { signal } = (running = new AbortController());
  main.ariaBusy = "true";
  report(null);
  await task(signal).catch((error) => signal.aborted || report(error));
  if (signal.aborted) return;
  if (now.view) {
    draw();
    remember(now);
  }
  main.ariaBusy = "false";
}

function draw({ waiting = false, thinking = false } = {}) {
  const { view, history, cursor, analysis } = now;
  const edit = controls.editor();
  const moves = waiting || edit ? [] : view.moves;
  showBoard((analysis ?? view).svg, moves, play, edit);
  panels.showLegal(moves);
  panels.showStatus(view, seat(), thinking);
  panels.showHistory(history, cursor, visit);
  if (analysis) panels.showAnalysis(analysis, play);
  else $("analysis").hidden = true;
  $("go").disabled = view.over || waiting;
  $("analyse").disabled = !moves.length;
}

// Nothing changes unless the server accepts the new position.
async function change(changes, signal) {
  const next = { ...now, analysis: null, ...changes };
  next.view = await ask("position", position(next), signal);
  if (next.game !== now.game) [panels.showGame, controls.showControls, showStudies].forEach((show) => show(next.game));
  $("tags").textContent = Object.entries(next.tags).map((tag) => tag.join(": ")).join(" · ");
  now = next;
}

function advance(name, signal) {
  const { colour, player } = now.view;
  const history = [...now.history.slice(0, now.cursor), { name, colour, player }];
  return change({ history, cursor: history.length, tags: {} }, signal);
}

async function botMove(signal) {
  draw({ waiting: true, thinking: true });
  const shown = now.view.colour >= 0 && now.history[now.cursor - 1]?.colour < 0;
  const still = matchMedia("(prefers-reduced-motion)").matches;
  const pause = new Promise((done) => setTimeout(done, shown && !still ? PAUSE : 0));
  const [{ move }] = await Promise.all([ask("move", search(), signal), pause]);
  await advance(move, signal);
}

async function answer(signal) {
  while (!now.view.over && !isHuman(now.view.player)) await botMove(signal);
}

const visit = (cursor) => run((signal) => change({ cursor }, signal));

const play = (name) => run(async (signal) => {
  draw({ waiting: true });
  await advance(name, signal);
  await answer(signal);
});

const begin = (game, signal) => change({ game, history: [], cursor: 0, tags: {} }, signal);

const start = (choice) => run(async (signal) => {
  $("tool-play").checked = true;
  await begin(await ask("game", choice, signal), signal);
  await answer(signal);
});

const varied = (options) => ({ spec: now.game.spec, title: now.game.own_title, options });

// The board shows the new start, and no bot moves until it is asked to.
controls.onChange((options, name) => run(async (signal) => {
  try {
    await begin(await ask("game", varied(options), signal), signal);
    $("variant").value = "";
  } catch (error) {
    signal.throwIfAborted();
    controls.showRefusal(name, error.message);
  }
}));

// A game that the address names is taken up where it was left.
const open = () => run(async (signal) => {
  const kept = recall();
  try {
    if (!kept) return;
    await change({ ...(await ask("line", kept.line, signal)), cursor: kept.cursor }, signal);
    kept.restoreSettings();
  } finally {
    if (!now.game) await begin(await ask("game", { spec: (await ask("model")).game ?? $("spec").value }), signal);
  }
});

// Takes back the user's last move and all that followed it.
const undo = () => run((signal) => {
  const own = now.history.slice(0, now.cursor).findLastIndex(({ player }) => isHuman(player));
  const cursor = own < 0 ? now.cursor - 1 : own;
  return change({ history: now.history.slice(0, cursor), cursor, tags: {} }, signal);
});

const load = () => run(async (signal) => {
  const spec = $("same-game").checked ? now.game.spec : null;
  const record = await ask("read", { text: $("record").value, spec }, signal);
  await change({ ...record, cursor: record.history.length }, signal);
  $("variant").value = "";
});

async function save() {
  const { text } = await ask("write", position({ ...now, cursor: now.history.length }));
  download(`${now.game.name}.game`, text);
}

async function saveVariant() {
  const { text } = await ask("variant", { spec: now.game.spec, title: now.game.own_title });
  download(`${now.game.name}.toml`, text);
}

function onUpload(id, then) {
  $(`${id}-file`).onchange = ({ target }) => run(async (signal) => {
    const [file] = target.files;
    target.value = "";
    $(id).value = (await ask("decode", file, signal)).text;
    then();
  });
}

$("setup").onsubmit = (event) => {
  event.preventDefault();
  const same = $("spec").value === now.game?.spec;
  start({ ...(same ? varied(controls.pendingChanges()) : { spec: $("spec").value }), variant: $("variant").value });
};
$("spec").oninput = () => ($("variant").value = "");
$("games").onchange = () => {
  $("variant").value = "";
  start({ spec: $("games").value });
};
$("seat").onchange = () => run(async (signal) => now.cursor < now.history.length || answer(signal));
$("legal").onchange = () => play($("legal").value);
$("go").onclick = () => run((signal) => botMove(signal).then(() => answer(signal)));
$("analyse").onclick = () => run(async (signal) => {
  draw({ waiting: true, thinking: true });
  now.analysis = await ask("analysis", search(), signal);
});
$("undo").onclick = undo;
$("first").onclick = () => visit(0);
$("back").onclick = () => visit(now.cursor - 1);
$("forward").onclick = () => visit(now.cursor + 1);
$("last").onclick = () => visit(now.history.length);
$("load").onclick = load;
$("save").onclick = () => save().catch(report);
$("save-variant").onclick = () => saveVariant().catch(report);
$("bot").onchange = $("seconds").onchange = () => remember(now);
$("tools").onchange = () => visit(controls.editor() ? 0 : now.cursor);
window.onhashchange = open;
setUpStudies({
  report,
  trained: () => panels.offerTrained(true),
  use: (options) => start(varied(options)),
  challenge() {
    $("bot").value = "trained";
    if (seat().length !== 1) $("seat").value = "0";
    start(varied({}));
    $("table").scrollIntoView();
  },
});
onUpload("record", load);
onUpload("variant", () => start({ variant: $("variant").value }));
document.onkeydown = ({ key, target }) => {
  const button = { ArrowLeft: "back", ArrowRight: "forward" }[key];
  if (button && !target.matches("input, textarea, select")) $(button).click();
};

run(async () => {
  $("games").append(...(await ask("games")).map(({ name, title }) => new Option(title, name)));
  open();
});
