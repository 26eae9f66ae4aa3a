// The trainer's keys and times, for people.

import { counted } from "./frame.js";

/** @type {(key: string) => string} Such as `hanging_pieces`. */
export const inWords = (key) => key.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());

/** @param {number} seconds */
export function span(seconds) {
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.max(1, Math.round(seconds / unit)));
  if (minutes < 60) return counted(minutes, "minute");
  if (hours < 18) return counted(hours, "hour");
  return days < 60 ? counted(days, "day") : counted(Math.round(days / 30), "month");
}
