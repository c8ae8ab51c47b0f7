// The page's address holds the variant and the moves, so that a reload or a link keeps them.

import { $ } from "./dom.js";

const SETTINGS = ["seat", "bot", "seconds"];

export function remember({ game, history, cursor }) {
  const fields = new URLSearchParams({ game: game.spec });
  if (game.own_title) fields.set("name", game.own_title);
  if (history.length) fields.set("moves", history.map(({ name }) => name).join(" "));
  if (cursor < history.length) fields.set("at", cursor);
  for (const id of SETTINGS) fields.set(id, $(id).value);
  window.history.replaceState(null, "", `#${fields}`);
}

// Gives null if the address names no game.
export function recall() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("game")) return null;
  const moves = fields.get("moves")?.split(" ") ?? [];
  const at = Number.parseInt(fields.get("at"));
  return {
    line: { spec: fields.get("game"), title: fields.get("name") ?? "", moves },
    cursor: at >= 0 && at < moves.length ? at : moves.length,
    // The bots on offer are known only once the game is shown.
    restoreSettings() {
      for (const id of SETTINGS.filter((one) => fields.has(one))) {
        const before = $(id).value;
        $(id).value = fields.get(id);
        if ($(id).value !== fields.get(id)) $(id).value = before;
      }
    },
  };
}
