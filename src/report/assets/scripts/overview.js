// The opening page of a batch: one player's charts at a time, and the list of games. Its state is its address.

import { cardView } from "./cards.js";
import { assign, bdi, fill, find, findAll, html, isolated, markCode } from "./dom.js";
import { select } from "./filter.js";
import { GameList } from "./list.js";
import { spell, spellWithin } from "./pieces.js";
import { placeInView, placeNear, returnTo } from "./place.js";
import { encode, replaceFields } from "./route.js";
import { Store } from "./store.js";
import { drawTrend } from "./trend.js";
/** @import { Listing } from "./types" */

/**
 * @typedef {object} View
 * @property {string} [player] By default the first who has a profile.
 * @property {string} [all] The list has the other players' games too.
 * @property {string} [lead] The figure whose games or positions are listed.
 * @property {string} [q] The filter's words.
 * @property {string} [result]
 * @property {string} [colour]
 * @property {string} [sort]
 * @property {string} [shown] How long the list has been made.
 * @property {string} [at] The reader's place.
 */

/** @type {(keyof View)[]} */
const FIELDS = ["player", "all", "lead", "q", "result", "colour", "sort", "shown", "at"];
/** The place is noted once scrolling has paused for so many milliseconds. */
const SETTLED = 200;

export class Overview {
  root = find("#overview");
  profiles = findAll(".profile");
  filters = /** @type {HTMLFormElement} */ (find("#filters"));
  store = new Store(/** @type {View} */ ({}));
  list = new GameList((sort) => this.store.set({ sort }));
  /** Settles when the list is as the state says. */
  drawn = Promise.resolve();
  /** The address is about to be, or has been, another view's. */
  isAway = true;

  /** @param {Listing[]} games */
  constructor(games) {
    this.games = games;
    markCode(this.root);
    spellWithin(this.root);
    findAll("a[data-player]").forEach((link, at) => {
      const [place, { player }] = [`player-${at}`, link.dataset];
      const hasProfile = this.profiles.some(({ dataset }) => dataset.player === player);
      assign(link, { "data-place": place, href: `#${encode({ player, at: hasProfile ? place : "games" })}` });
    });
    this.listen();
    this.store.watch((view, before) => this.isAway || this.draw(view, before));
  }

  listen() {
    const { root, store, filters } = this;
    filters.onsubmit = (event) => event.preventDefault();
    filters.oninput = () => store.set({ ...Object.fromEntries(new FormData(filters)), shown: undefined });
    find("#print")?.addEventListener("click", () => print());
    find("#to-list")?.addEventListener("click", () => returnTo("games"));
    find("#more").onclick = async () => {
      const { length } = this.list;
      store.set({ shown: String(4 * length) });
      await this.drawn;
      const items = findAll("#positions article, #list tbody tr").filter((item) => item.checkVisibility());
      returnTo(items.slice(length).map(placeNear).find(Boolean), scrollY);
    };
    root.addEventListener("focusin", ({ target }) => this.note(placeNear(/** @type {Element} */ (target))));
    root.addEventListener("click", ({ target }) => {
      const link = /** @type {Element} */ (target).closest("a");
      if (link) this.follow(link);
    });
    let timer = 0;
    addEventListener("scroll", () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => this.isAway || store.set({ at: placeInView(store.state.at) }), SETTLED);
    });
  }

  /** @param {string | undefined} at */
  note(at) {
    if (at && at !== this.store.state.at) this.store.set({ at });
  }

  /** @param {Element} link Leaves the way back in the history, and for a game in its address too. */
  follow(link) {
    this.note(placeNear(link));
    replaceFields(this.store.state, { state: { top: scrollY }, now: true });
    if (!link.hasAttribute("data-game")) return;
    const [page, fields] = (link.getAttribute("href") ?? "").split("#");
    const place = { ...Object.fromEntries(new URLSearchParams(fields)), from: encode(this.store.state) };
    assign(link, { href: `${page}#${encode(place)}` });
  }

  /** @param {Record<string, string>} fields Of the address. */
  async open(fields) {
    const [top, before] = [history.state?.top, this.store.state];
    this.isAway = true;
    this.store.set(Object.fromEntries(FIELDS.map((name) => [name, fields[name]])));
    this.drawViews(this.store.state, this.list.length ? before : undefined);
    const address = location.href;
    await this.drawn;
    if (location.href !== address) return;
    returnTo(fields.at, top);
    this.isAway = false;
  }

  close() {
    this.isAway = true;
  }

  /** @type {(view: View, before: View) => void} */
  draw(view, before) {
    this.drawViews(view, before);
    replaceFields(view, { state: { top: scrollY } });
  }

  /** @type {(view: View, before: View | undefined) => void} */
  drawViews(view, before) {
    const profile = this.profiles.find(({ dataset }) => dataset.player === view.player) ?? this.profiles.at(0);
    const player = view.player ?? profile?.dataset.player;
    const heading = find("h1", this.root)?.textContent?.trim() ?? "Game review";
    document.title = player && !find("h1 bdi", this.root) ? `${isolated(player)} · ${heading}` : heading;
    if (before && FIELDS.every((name) => name === "at" || view[name] === before[name])) return;

    for (const other of this.profiles) other.hidden = other !== profile;
    if (profile && !profile.querySelector("[data-place]")) this.prepare(profile);
    for (const link of findAll("a[data-player]")) link.ariaCurrent = link.dataset.player === player ? "true" : null;
    for (const name of /** @type {const} */ (["q", "result", "colour"])) {
      if (this.filters[name].value !== (view[name] ?? "")) this.filters[name].value = view[name] ?? "";
    }
    const onlyTheirs = Boolean(player && find("a[data-player]") && !view.all);
    const source = profile && findAll("[data-lead]", profile).find(({ dataset }) => dataset.lead === view.lead);
    const title = source && spell(source.dataset.title ?? "");
    fill(find("#subject"), title ?? "Games");
    find("#to-openings")?.setAttribute("href", `#${encode({ view: "openings", player })}`);
    this.root.classList.toggle("led", Boolean(view.lead));
    fill(
      find("#chips"),
      player && onlyTheirs && this.chip(bdi(player), profile?.dataset.player ? { all: "1" } : { player: undefined }),
      view.lead && this.chip(title ?? view.lead, { lead: undefined, shown: undefined }),
    );
    const text = [view.q, view.result, view.colour].join(" ");
    this.drawn = this.list.draw(select(this.games, { text, player, onlyTheirs, lead: view.lead }), view);
  }

  /** @type {(name: Node | string, without: View) => HTMLElement} Names a limit on the list, and lifts it. */
  chip(name, without) {
    const click = () => {
      find(".games").focus({ preventScroll: true });
      this.store.set(without);
    };
    return html("button", { class: "button chip", click, title: "Remove this filter" }, name);
  }

  /** @param {HTMLElement} profile Draws its diagrams and its chart, when it is first shown. */
  prepare(profile) {
    const { player } = profile.dataset;
    for (const cards of findAll("[data-cards]", profile))
      fill(cards, ...JSON.parse(cards.dataset.cards ?? "").map(cardView));
    for (const link of findAll("[data-lead]", profile)) {
      assign(link, { href: `#${encode({ player, lead: link.dataset.lead, at: "games" })}` });
    }
    findAll("section, a:not([tabindex])", profile).forEach((place, at) => {
      assign(place, { "data-place": at + 1, ...(place.matches("section") && { tabindex: -1 }) });
    });
    drawTrend(profile, this.games);
  }
}
