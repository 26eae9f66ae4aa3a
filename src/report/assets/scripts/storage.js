// What the browser remembers. It may deny local files their storage; things then last as long as the page.

/** @type {(key: string) => string | null} */
export function recall(key) {
  try {
    return localStorage.getItem(`kibitzer-${key}`);
  } catch {
    return null;
  }
}

/** @type {(key: string, value: string) => void} */
export function remember(key, value) {
  try {
    localStorage.setItem(`kibitzer-${key}`, value);
  } catch {
    // Denied, or full.
  }
}
