// The controls that change the rules. A change that the game refuses stays in its control, with the
// reason beside it, and is tried again with the next: some rules can only change together.

import { $, element } from "./dom.js";

const CELL = /[a-z]\d+/g;

let options = [];
let pending = {};
let tryChanges = () => {};

const valueOf = (name) => options.find((option) => option.name === name)?.value;
const cellsIn = (text) => text?.match(CELL) ?? [];

export const onChange = (action) => (tryChanges = action);
export const pendingChanges = () => ({ ...pending });

function change(changes) {
  pending = { ...pending, ...changes };
  for (const name in pending) if (pending[name] === valueOf(name)) delete pending[name];
  tryChanges(pendingChanges(), Object.keys(changes)[0]);
}

function input({ name, value, values, refused, range }) {
  if (values.join() === "true,false") {
    const onchange = ({ target }) => change({ [name]: String(target.checked) });
    return element("input", { name, type: "checkbox", checked: value === "true", onchange });
  }
  const onchange = ({ target }) => change({ [name]: target.value.trim() || "none" });
  if (!values.length) return element("input", { name, value, title: range, spellcheck: false, onchange });
  const choices = values.map((one) => new Option(refused[one] ? `${one} (does not fit)` : one, one));
  return Object.assign(element("select", { name, onchange }, ...choices), { value });
}

function control(option) {
  const { name, help, values, range, fits, refused, value } = option;
  const words = values.length ? help : `${help} (${range})`;
  const label = element("label", {}, element("span", {}, name.replace("_", " ")), input(option));
  const reason = element("p", { className: "reason" }, fits ? "" : Object.values(refused)[0]);
  const className = `control${value === option.default ? "" : " changed"}`;
  const extras = name === "blocked" ? cellsIn(value).map(unblocker) : [];
  return element("div", { className }, label, element("p", { className: "note" }, words), ...extras, reason);
}

// A blocked cell is no longer on the board to be clicked.
function unblocker(cell) {
  const blocked = cellsIn(valueOf("blocked")).filter((one) => one !== cell).join(" ") || "none";
  const properties = { type: "button", ariaLabel: `Open ${cell} again`, onclick: () => change({ blocked }) };
  return element("button", properties, `${cell} ×`);
}

export function showControls(game) {
  const opened = new Set([...$("options").querySelectorAll("details[open]")].map((one) => one.dataset.group));
  const focused = $("options").contains(document.activeElement) && document.activeElement.name;
  options = game.options;
  pending = {};
  const titles = [...new Set(options.filter(({ fits }) => fits).map(({ group }) => group)), "Does not fit"];
  $("options").replaceChildren(...titles.flatMap((title) => {
    const members = options.filter(({ fits, group }) => (fits ? group : "Does not fit") === title);
    const changed = members.filter((one) => one.value !== one.default).map(({ name }) => name);
    const summary = element("summary", {}, title, element("span", { className: "note" }, changed.join(", ")));
    const group = element("details", { open: opened.has(title) }, summary, ...members.map(control));
    group.dataset.group = title;
    return members.length ? [group] : [];
  }));
  if (focused) $("options").querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
  $("tools").hidden = valueOf("setup") === undefined || valueOf("blocked") === undefined;
  if ($("tools").hidden) $("tool-play").checked = true;
}

export function showRefusal(name, message) {
  const field = $("options").querySelector(`[name="${CSS.escape(name)}"]`);
  field.closest("details").open = true;
  field.closest(".control").querySelector(".reason").textContent = message.replace(/^[\w-]+: /, "");
  field.ariaInvalid = "true";
}

// What a click on a cell does in place of a move, if anything.
export function editor() {
  const tool = document.querySelector("[name=tool]:checked").value;
  if (tool === "play") return null;
  return (cell) => {
    const stones = [0, 1].map((colour) => cellsIn(valueOf("setup").match(`${colour}:([^;]*)`)?.[1]));
    const placed = stones.map((own, colour) => own.includes(cell)
      ? own.filter((one) => one !== cell)
      : [...own, ...(tool === String(colour) ? [cell] : [])]);
    const setup = placed.flatMap((own, colour) => own.length ? [`${colour}: ${own.join(" ")}`] : []).join("; ") || "none";
    const blocked = [...cellsIn(valueOf("blocked")), cell].join(" ");
    pending = {};
    change(tool === "block" ? { blocked, setup } : { setup });
  };
}
