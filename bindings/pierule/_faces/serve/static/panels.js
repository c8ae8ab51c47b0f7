// What the page shows around the board.

import { $, element } from "./dom.js";

const CHANCE = -1;

export function showGame(game) {
  document.title = `${game.title} · pierule`;
  $("title").textContent = game.title;
  $("current").textContent = $("spec").value = game.spec;
  $("games").value = game.entry;
  offerTrained(game.trained);
  $("credit").textContent = game.credit;
  $("rules").textContent = game.rules;
  $("save-variant").hidden = game.is_code;
}

// The trained bot is chosen when it comes on offer, and gives way to `best` when it goes.
export function offerTrained(fits) {
  const offered = $("bot").querySelector("[value=trained]");
  if (fits && !offered) {
    $("bot").prepend(new Option("trained", "trained"));
    $("bot").value = "trained";
  } else if (!fits && offered) {
    if (offered.selected) $("bot").value = "best";
    offered.remove();
  }
}

// `seat` has a digit for each player whose moves the user makes.
export function showStatus(view, seat, thinking) {
  let colour = view.colour;
  let text = `Turn ${view.turn}: colour ${colour} to move`;
  if (view.over) {
    colour = { "1-0": 0, "0-1": 1 }[view.result] ?? CHANCE;
    let verdict = `Colour ${colour} wins`;
    if (seat.length === 1) verdict = seat.includes(view.winner) ? "You win" : "The bot wins";
    if (view.winner === null) verdict = view.capped ? "The move limit is reached" : "A draw";
    text = `${verdict}, ${view.result}`;
  } else if (colour === CHANCE) text = `Turn ${view.turn}: the dice are to be thrown`;
  else if (thinking) text = `Turn ${view.turn}: the bot is thinking…`;
  else if (seat === String(view.player)) text = `Turn ${view.turn}: your move`;
  $("status").textContent = text;
  $("status").dataset.colour = colour;
  $("go").textContent = view.colour === CHANCE && !view.over ? "Throw" : "Bot moves";
}

export function showHistory(history, cursor, visit) {
  const buttons = history.map(({ name, colour }, i) => {
    const button = element("button", { onclick: () => visit(i + 1) }, name);
    button.dataset.colour = colour;
    return button;
  });
  $("history").replaceChildren(...buttons);
  buttons[cursor - 1]?.setAttribute("aria-current", "step");
  $("history").scrollTop = (buttons[cursor - 1]?.offsetTop ?? 0) - $("history").clientHeight / 2;
  $("first").disabled = $("back").disabled = $("undo").disabled = cursor === 0;
  $("last").disabled = $("forward").disabled = cursor === history.length;

  const thrown = history.slice(0, cursor).findLast(({ colour }) => colour === CHANCE);
  $("dice").hidden = !thrown;
  $("dice").textContent = thrown?.name.replace("roll", "Throw: ") ?? "";
}

export function showLegal(moves) {
  const options = moves.map(({ name }) => new Option(name));
  $("legal").replaceChildren(new Option("Legal moves", ""), ...options);
  $("legal").disabled = !moves.length;
}

export function showAnalysis({ rows, line, nodes, depth }, play) {
  const expected = line.length > 1 ? ` Expected play: ${line.join(" ")}` : "";
  $("summary").textContent = `${nodes.toLocaleString("en")} nodes, depth ${depth}.${expected}`;
  $("rows").replaceChildren(...rows.map(({ move, visits, zeros_score: score, proven }) => {
    const cells = [
      element("button", { onclick: () => play(move) }, move),
      visits?.toLocaleString("en") ?? "",
      score === null ? "" : `${proven ? "proven " : ""}${(100 * score).toFixed(1)}%`,
    ];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  }));
  $("analysis").hidden = false;
}
