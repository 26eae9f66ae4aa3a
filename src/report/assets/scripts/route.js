// Addresses: `#game=3&ply=19` within one file, `game-3.html#ply=19` in a folder.

export const layout = document.body.dataset.layout;

export function currentRoute() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return { game: Number(fields.get("game")), ply: Math.trunc(Number(fields.get("ply"))) || 0 };
}

/** @param {number} index */
export const gameLink = (index) => (layout === "whole" ? `#game=${index}` : `game-${index}.html`);

/**
 * The address of a position in the game that is open.
 * @param {number} ply
 */
export function plyLink(ply) {
  const { game } = currentRoute();
  return new URL(`#${game ? `game=${game}&` : ""}ply=${ply}`, location.href).href;
}

let pendingAddress = 0;

/**
 * Puts the position in the address bar once the reader pauses: browsers limit how often that may change.
 * @param {number} ply
 */
export function rememberPly(ply) {
  const [from, to] = [location.href, plyLink(ply)];
  clearTimeout(pendingAddress);
  pendingAddress = window.setTimeout(() => location.href === from && history.replaceState(null, "", to), 150);
}
