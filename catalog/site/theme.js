// @ts-check
// Runs before the first paint, so that a chosen theme does not flash.
"use strict";

/**
 * Reads a preference, or stores one. A browser may forbid storage.
 * @param {string} key
 * @param {string} [value]
 * @returns {string | null}
 */
function preference(key, value) {
  try {
    if (value !== undefined) localStorage.setItem("flakes-" + key, value);
    return localStorage.getItem("flakes-" + key);
  } catch {
    return null;
  }
}

document.documentElement.classList.add("script");
document.documentElement.dataset.theme = preference("theme") ?? "";
