// @ts-check
// Adds search, the choice of client and theme, and copying. The pages read well without it.
"use strict";

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));

/** @param {HTMLElement} button */
function switchTheme(button) {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const dark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", String(dark()));
  button.addEventListener("click", () => {
    root.dataset.theme = dark() ? "light" : "dark";
    preference("theme", root.dataset.theme);
    show();
  });
  system.addEventListener("change", show);
  show();
}

/** @param {HTMLFormElement} form */
function filterFlakes(form) {
  const cards = all("#flakes > li");
  const given = new URLSearchParams(location.search);
  form.q.value = given.get("q") ?? "";
  form.category.value = given.get("category") ?? "";
  if (form.category.selectedIndex < 0) form.category.value = "";
  form.keyless.checked = given.has("keyless");

  const apply = () => {
    /** @type {string[]} */
    const words = form.q.value.toLowerCase().split(/\s+/).filter(Boolean);
    /** @type {(text: string | undefined) => number} */
    const hits = (text) => words.filter((word) => text?.includes(word)).length;
    for (const card of cards) {
      card.hidden =
        hits(card.dataset.text) < words.length ||
        (form.category.value !== "" && card.dataset.category !== form.category.value) ||
        (form.keyless.checked && card.dataset.keyless !== "true");
    }
    all("#flakes")[0].append(...cards.slice().sort((a, b) => hits(b.dataset.name) - hits(a.dataset.name)));
    const shown = cards.filter((card) => !card.hidden).length;
    const total = `${cards.length} server${cards.length === 1 ? "" : "s"}`;
    all("#count")[0].textContent = shown === cards.length ? total : `${shown} of ${total}`;
    all("#nothing")[0].hidden = shown > 0;
  };
  form.addEventListener("input", () => {
    apply();
    const chosen = new URLSearchParams();
    for (const [name, value] of new FormData(form)) if (value) chosen.set(name, String(value));
    history.replaceState(null, "", String(chosen) ? "?" + chosen : location.pathname);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    all("#flakes > li:not([hidden]) a")[0]?.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === form.q || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    form.q.focus();
  });
  apply();
}

/** @param {HTMLSelectElement} select */
function chooseClient(select) {
  const show = () => all("[data-client]").forEach((part) => (part.hidden = part.dataset.client !== select.value));
  select.value = preference("client") ?? "";
  if (select.selectedIndex < 0) select.selectedIndex = 0;
  select.addEventListener("change", () => {
    preference("client", select.value);
    show();
  });
  show();
}

/** @param {HTMLElement} button */
function copyBeside(button) {
  const code = /** @type {HTMLElement} */ (button.previousElementSibling);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // Pages served over plain HTTP have no clipboard.
      getSelection()?.selectAllChildren(code);
      button.textContent = "Selected";
    }
    all("#announcer")[0].textContent = button.textContent;
    setTimeout(() => {
      button.textContent = "Copy";
      all("#announcer")[0].textContent = "";
    }, 1500);
  });
}

all("#theme").forEach(switchTheme);
all("#filters").forEach((form) => filterFlakes(/** @type {HTMLFormElement} */ (form)));
all("#client").forEach((select) => chooseClient(/** @type {HTMLSelectElement} */ (select)));
all(".copyable button").forEach(copyBeside);
