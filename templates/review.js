// The instructor's page. The server renders everything; this posts forms, shows the page anew, and adds keys.
"use strict";
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const STOPPED = "grader is not running, so that was not saved. Start it again with: grader review";
let queue = Promise.resolve();
let pending = 0;
let watching;
let typedEarlyAt = -Infinity;
const unticked = new Set();
sessionStorage.tab ||= crypto.randomUUID();

function say(text, trouble = "") {
  one("#said").textContent = text;
  one("#trouble").textContent = trouble.split("\n").slice(0, 8).join("\n");
}

async function post(address, body, keepalive = false) {
  const reply = await fetch(address, { method: "POST", body, keepalive }).catch(() => null);
  if (!reply || reply.status === 403) throw new Error(STOPPED);
  const answer = await reply.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

async function encoded(entries) {
  const fields = new URLSearchParams({ class: one("nav").dataset.class, tab: sessionStorage.tab });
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
    // Typing has gone on, perhaps in this very row, so its boxes are left alone.
    const fresh = page.getElementById(form.id);
    one("#progress").replaceWith(one("#progress", page));
    if (!fresh) return;
    form.className = fresh.className;
    form.elements.ref.value = fresh.elements.ref.value;
    one(".mark", form).replaceWith(one(".mark", fresh));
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
  // A wording that was just left out must not be what the next Enter confirms.
  const from = Math.max(place, 0), nearest = [...cards.slice(from), ...cards.slice(0, from).reverse()];
  const next = nearest.find((card) => !all("[name=ref]", card).some((ref) => unticked.has(ref.value)));
  focusOn(returned || next || one("main a[href^='files/workbooks']") || one("#next"));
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

function send(form, submitter, onFailure) {
  const isRow = form.matches(".row"), fields = new FormData(form, submitter), place = all(".card").indexOf(form);
  document.body.dataset.pending = ++pending;
  watching = setTimeout(watch, 400);
  queue = queue.then(async () => {
    try {
      if (isRow) fields.set("ref", form.elements.ref.value); // an earlier save may have changed it
      const done = await post(form.action, await encoded(fields), isRow);
      if (done.go) {
        sessionStorage.said = done.say;
        return location.assign(done.go);
      }
      await showAnew(form, place);
      say(done.say, one(".row [aria-invalid]") ? one("#trouble").textContent : "");
    } catch (error) {
      onFailure(error.message);
    }
    document.body.dataset.pending = --pending;
    watch();
  });
}

// False if the score is refused. That is settled here, since the next one is typed before the server replies.
function saveRow(row) {
  const { score, comment } = row.elements, boxes = [score, comment], saved = boxes.map((box) => box.defaultValue);
  const refuse = (why) => {
    score.ariaInvalid = "true";
    say("", `${row.ariaLabel}: ${why}`);
    return false;
  };
  const text = score.value.trim().replace(",", "."), most = Number(row.dataset.most);
  if (text ? !/^(\d+\.?\d*|\.\d+)$/.test(text) || Number(text) > most : score.defaultValue) {
    return refuse(text ? `Not saved: the score ${text} is not between 0 and ${most}.` : "To remove a score, take it back on the student's page.");
  }
  score.ariaInvalid = null;
  if (boxes.every((box) => box.value === box.defaultValue)) return true;
  for (const box of boxes) box.defaultValue = box.value;
  send(row, null, (why) => {
    boxes.forEach((box, at) => (box.defaultValue = saved[at]));
    refuse(why);
  });
  return true;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (form.matches(".row")) {
    const rows = all(".row"), next = saveRow(form) ? rows[rows.indexOf(form) + 1] : form;
    return next ? type("score", next) : one("#more")?.focus();
  }
  if (pending) return; // or a key meant for one answer could decide the next, unseen
  for (const box of all("[name=ref][type=checkbox]:not(:checked)", form)) unticked.add(box.value);
  send(form, event.submitter, (why) => say("", why));
});

document.addEventListener("focusout", (event) => event.target.matches(".row input") && saveRow(event.target.form));

// A link waits for the score that clicking it has just sent.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !pending || !one(".row") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  queue.then(() => location.assign(link.href));
});

addEventListener("beforeunload", (event) => {
  const row = document.activeElement?.closest(".row");
  if (row) saveRow(row);
  if (one(".row [aria-invalid]") || (pending && one(".row"))) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const target = event.target, card = target.closest?.(".card"), row = target.closest?.(".row");
  if (event.ctrlKey || event.metaKey || event.altKey || !(card || row || target.id === "next")) return;
  const key = event.key.toLowerCase(), isDigit = /^[\d.,-]$/.test(key);
  // A score that is begun before its answer is on the screen is dropped whole, or 1.5 could be saved as .5.
  if (card && (event.timeStamp - typedEarlyAt < 700 ? isDigit || key === "enter" : isDigit && pending)) {
    typedEarlyAt = event.timeStamp;
    queue.then(() => say("", "That score came before its answer was shown. Type it again."));
    return event.preventDefault();
  }
  if (target.matches("input:not([type=checkbox])")) return key === "escape" && (card || row).focus();
  if (isDigit && (card || row)) return type("score", card || row); // the digit then lands in the box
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
addEventListener("pageshow", (event) => event.persisted && location.reload());

showSamples();
say(sessionStorage.said || "");
sessionStorage.removeItem("said");
(one(".card") || one(".row.review [name=score]") || one(".first a") || one("#next"))?.focus({ preventScroll: !one(".row") });
watch();
