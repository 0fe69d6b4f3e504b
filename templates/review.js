// The instructor's page. The server renders everything; this posts forms, shows the page anew, and adds keys.
"use strict";
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const STOPPED = "grader is not running, so that was not saved. Start it again with: grader review";
let queue = Promise.resolve();
let pending = 0;
let watching;

function say(text, trouble = "") {
  one("#said").textContent = text;
  one("#trouble").textContent = trouble.split("\n").slice(0, 8).join("\n");
}

async function post(address, body) {
  const reply = await fetch(address, { method: "POST", body }).catch(() => null);
  if (!reply || reply.status === 403) throw new Error(STOPPED);
  const answer = await reply.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

async function encoded(entries) {
  const fields = new URLSearchParams({ class: one("nav").dataset.class });
  for (const [name, value] of entries) {
    if (!(value instanceof File)) fields.append(name, value);
    else if (value.name) fields.append(name, (await post(`upload?name=${encodeURIComponent(value.name)}`, value)).ticket);
  }
  return fields;
}

async function watch() {
  clearTimeout(watching);
  const status = await fetch("status").then((reply) => reply.json()).catch(() => ({}));
  const files = status.behind ? "Updating the grades and feedback…" : "behind" in status ? "Grades and feedback are up to date." : "";
  one("#files").textContent = status.step || (pending ? "Working…" : status.trouble ? `Decisions are saved, but the other files are behind. ${status.trouble}` : files);
  clearTimeout(watching);
  if (pending || status.behind) watching = setTimeout(watch, status.trouble ? 5000 : 500);
}

async function showAnew(form, place) {
  const reply = await fetch(form.dataset.alone || location.href);
  if (!reply.ok) return location.reload();
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  one("#undo").hidden = one("#undo", page).hidden;
  if (form.matches(".row")) {
    // The next score is being typed already, so only this row is touched.
    const fresh = page.getElementById(form.id), hadFocus = form.contains(document.activeElement);
    one("#progress").replaceWith(one("#progress", page));
    if (fresh) form.replaceWith(fresh);
    if (fresh && hadFocus) one("[name=score]", fresh).focus();
    return;
  }
  // Cards that did not change keep whatever was typed or unticked in them.
  const kept = new Map(all(".card").filter((card) => card !== form).map((card) => [card.id, card]));
  const before = new Set(all(".card").map((card) => card.id)), top = scrollY;
  one("main").replaceWith(one("main", page));
  for (const card of all(".card")) {
    const old = kept.get(card.id);
    if (!old) continue;
    const inputs = all("input", card);
    all("input", old).forEach((input, at) => Object.assign(inputs[at], { value: input.value, checked: input.checked }));
  }
  scrollTo(0, top);
  const cards = all(".card"), returned = form.id === "undo" && cards.find((card) => !before.has(card.id));
  focusOn(returned || cards[Math.min(Math.max(place, 0), cards.length - 1)] || one("main a[href^='files/workbooks']") || one("#next"));
}

function focusOn(element) {
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "nearest" });
}

function type(name, form) {
  const box = one(`[name=${name}]`, form);
  box.focus();
  box.select();
}

document.addEventListener("submit", (event) => {
  const form = event.target, isRow = form.matches(".row");
  if (form.method !== "post") return;
  event.preventDefault();
  if (isRow) {
    const rows = all(".row"), next = rows[rows.indexOf(form) + 1];
    if (next) type("score", next);
    else one("#more")?.focus();
    if (all("input", form).every((input) => input.value === input.defaultValue)) return;
  } else if (pending) return; // or a key meant for one answer could decide the next, unseen
  const entries = [...new FormData(form, event.submitter)], place = all(".card").indexOf(form);
  document.body.dataset.pending = ++pending;
  watching = setTimeout(watch, 400);
  queue = queue.then(async () => {
    try {
      const done = await post(form.action, await encoded(entries));
      if (done.go) {
        sessionStorage.said = done.say;
        return location.assign(done.go);
      }
      await showAnew(form, place);
      say(done.say, one(".row [aria-invalid]") ? one("#trouble").textContent : "");
    } catch (error) {
      say("", (isRow ? `${form.ariaLabel}: ` : "") + error.message);
      if (isRow) one("[name=score]", form).ariaInvalid = "true";
    }
    document.body.dataset.pending = --pending;
    watch();
  });
});

document.addEventListener("keydown", (event) => {
  const target = event.target, card = target.closest?.(".card"), key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || !(card || target.id === "next")) return;
  if (target.matches("input:not([type=checkbox])")) return key === "escape" && card.focus();
  const cards = all(".card"), step = (by) => focusOn(cards[cards.indexOf(card) + by]);
  const press = (button) => event.repeat || button?.click();
  const keys = { u: () => press(one("#undo button")), n: () => press(one("#next")), "/": () => one("#search").focus() };
  if (card) {
    Object.assign(keys, { j: () => step(1), k: () => step(-1), s: () => type("score", card), c: () => type("comment", card) });
    for (const button of all("[data-key]", card)) keys[button.dataset.key] = () => press(button);
    if (target === card) keys.enter = () => press(one("button", card));
  }
  if (!keys[key]) return;
  event.preventDefault();
  keys[key]();
});

// A file that is dropped beside its box would otherwise replace the page.
for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const box = event.target.closest?.(".drop") || one(".drop");
    for (const each of all(".drop")) each.classList.toggle("over", each === box && kind === "dragover");
    if (!box || kind !== "drop") return;
    const input = one("input", box), files = event.dataTransfer.files;
    if (files.length > 1 && !input.multiple) return say("", "Drop one file at a time. You can add more once it is graded.");
    input.files = files;
    box.closest("details")?.setAttribute("open", "");
  });
}

function showSamples() {
  for (const pair of all(".pair")) one(".sample", pair).textContent = one("select", pair).selectedOptions[0].dataset.sample || "";
}
document.addEventListener("change", showSamples);
addEventListener("beforeunload", (event) => pending && one(".row") && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());

showSamples();
say(sessionStorage.said || "");
sessionStorage.removeItem("said");
(one(".card") || one(".row.review [name=score]") || one(".first a") || one("#next"))?.focus({ preventScroll: !one(".row") });
watch();
