// The picture, and the clicks on it that make a move. Each move comes with its `ways`: the
// sequences of cells or wall handles that mean it.

import { $, element, shape } from "./dom.js";

const FEW = 7; // With so few moves, as after a throw, dots show where each begins.

// If there is an `edit`, it hears of every click on a cell instead.
export function showBoard(markup, moves, play, edit) {
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  const marks = shape("g", {});
  const preview = shape("polyline", { class: "mark preview" });
  const ways = moves.flatMap((move) => move.ways.map((way) => ({ move, way })));
  const targets = new Map([...svg.querySelectorAll("[data-cell]")].map((c) => [c.dataset.cell, c]));
  let picked = [];

  const begunBy = (clicks) => ways.filter(({ way }) => clicks.every((name, i) => way[i] === name));
  const movesOf = (found) => [...new Set(found.map(({ move }) => move))];

  function previews(node, { wall }) {
    node.onpointerenter = node.onfocus = () => preview.setAttribute("points", wall.join(" "));
    node.onpointerleave = node.onblur = () => preview.removeAttribute("points");
  }

  function choice(move) {
    const button = element("button", { onclick: () => play(move.name) }, move.name);
    if (move.wall) previews(button, move);
    return button;
  }

  // A click goes on with the move, or else begins another, or else lets go.
  function click(name) {
    const tries = picked.at(-1) === name ? [[...picked, name]] : [[...picked, name], [name]];
    picked = tries.find((clicks) => begunBy(clicks).length) ?? [];
    const found = begunBy(picked);
    const whole = found.every(({ way }) => way.length === picked.length);
    if (picked.length && whole && movesOf(found).length === 1) play(found[0].move.name);
    else refresh();
  }

  function mark(name, kind) {
    const outline = targets.get(name).cloneNode();
    for (const key of ["data-cell", "data-handle"]) outline.removeAttribute(key);
    outline.setAttribute("class", kind);
    return outline;
  }

  function dot(name) {
    const { x, y, width, height } = targets.get(name).getBBox();
    return shape("circle", { class: "dot", cx: x + width / 2, cy: y + height / 2, r: 5 });
  }

  function refresh() {
    const found = begunBy(picked);
    const next = new Set(found.map(({ way }) => way[picked.length]).filter(Boolean));
    for (const [name, target] of targets) target.classList.toggle("open", Boolean(edit) || next.has(name));
    const dots = picked.length || moves.length <= FEW ? [...next].map(dot) : [];
    marks.replaceChildren(...picked.map((name) => mark(name, "mark picked")), ...dots);
    const complete = movesOf(found.filter(({ way }) => way.length === picked.length));
    const offBoard = moves.filter((move) => !move.ways.length);
    $("choices").replaceChildren(...[...complete, ...offBoard].map(choice));
  }

  for (const { move, way: [name] } of ways) {
    if (!move.wall || targets.has(name)) continue;
    const [cx, cy] = move.wall[1];
    const handle = shape("circle", { class: "handle", "data-handle": name, cx, cy, r: 2.5 });
    if (begunBy([name]).length === 1) previews(handle, move);
    targets.set(name, handle);
    svg.append(handle);
  }
  for (const [name, target] of targets) target.onclick = () => (edit ?? click)(name);
  svg.append(marks, preview);
  $("board").replaceChildren(svg);
  refresh();
}
