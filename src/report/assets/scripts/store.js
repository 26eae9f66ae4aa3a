// State in one place. Events change it with `set`, and views draw themselves from it; no view tells another.

/** @template {object} State */
export class Store {
  /** @type {((state: State, before: Partial<State>) => void)[]} */
  #views = [];

  /** @param {State} state */
  constructor(state) {
    /** @type {Readonly<State>} */
    this.state = state;
  }

  /** @param {Partial<State>} changes With none, the views are drawn again, as after a change to the tree. */
  set(changes = {}) {
    const before = this.state;
    this.state = { ...before, ...changes };
    for (const view of this.#views) view(this.state, before);
  }

  /** @param {(state: State, before: Partial<State>) => void} view Drawn now, and after every change. */
  watch(view) {
    this.#views.push(view);
    view(this.state, {});
  }
}
