// The page works without this. With it, answers are saved as they are typed, and the page stays still.
const form = document.getElementById("work");
const words = document.getElementById("words").content;
const status = document.getElementById("status");
const PAUSE = 800;
const RETRY = 5000;

const states = (root) => [...root.querySelectorAll("[data-field]")];
const stateOf = (name) => form.querySelector(`[data-field="${CSS.escape(name)}"]`);
const controls = (root, name) => [...root.querySelectorAll(`[name="${CSS.escape(name)}"]`)];
const isTick = (control) => control.type === "radio" || control.type === "checkbox";
const valueOf = (root, name) =>
  controls(root, name)
    .filter((control) => !isTick(control) || control.checked)
    .map((control) => control.value.trim())
    .join("\n");

// The answers that have been changed since they were last sent.
const changed = new Set();
let queue = Promise.resolve();
let timer, unanswered;
let waiting = 0;

function say(place, id) {
  const wording = words.getElementById(id);
  if (place.innerHTML !== wording.innerHTML) place.innerHTML = wording.innerHTML;
}

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(send, delay);
}

// One request at a time, so that each carries what the last one learned.
function send(pressed) {
  clearTimeout(timer);
  waiting += 1;
  queue = queue.then(() => exchange(pressed)).finally(() => (waiting -= 1));
}

async function exchange(pressed) {
  // It may have been stored after all, and would then look like the work of another tab.
  if (unanswered && !(await post(unanswered))) return;
  const body = new URLSearchParams(new FormData(form));
  if (pressed?.name) body.set(pressed.name, pressed.value);
  const sent = new Map(states(form).map(({ dataset }) => [dataset.field, valueOf(form, dataset.field)]));
  const carried = [...changed];
  changed.clear();
  await post({ body, sent, carried, pressed });
}

async function post(request) {
  let code;
  unanswered = null;
  try {
    const signal = AbortSignal.timeout(60000);
    const response = await fetch("?update", { method: "POST", body: request.body, signal });
    code = response.status;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // Anything but our own page, even with a good status, confirms nothing.
    if (page.getElementById("work")) {
      update(page, request, code);
      return true;
    }
  } catch {}
  request.carried.forEach((name) => changed.add(name));
  say(status, { 404: "replaced", 413: "too-large" }[code] ?? "offline");
  if (code !== 404 && code !== 413) {
    unanswered = request;
    saveIn(RETRY);
  }
  return false;
}

function update(page, { sent, pressed }, code) {
  const fresh = new Map(states(page).map((state) => [state.dataset.field, state]));
  for (const state of states(form)) {
    const name = state.dataset.field;
    if (fresh.has(name)) updateField(page, state, fresh.get(name), sent.get(name));
  }
  for (const part of page.querySelectorAll("[data-live]")) document.getElementById(part.id)?.replaceWith(part);
  if (page.getElementById("answers").disabled) {
    document.getElementById("answers").disabled = true;
    form.querySelector(".bar button").disabled = true;
    status.innerHTML = page.getElementById("status").innerHTML;
  } else if (fresh.size !== sent.size || [...sent.keys()].some((name) => !fresh.has(name))) say(status, "edited");
  else if (!changed.size) status.innerHTML = page.getElementById("status").innerHTML;
  if (code === 503) saveIn(RETRY);
  if (pressed?.name === "check") {
    const told = pressed.value.split("|").map(stateOf);
    document.getElementById("announcer").textContent = told.map((state) => state.textContent).join(" ");
    bringIntoView(told[0]);
  }
}

function updateField(page, state, fresh, sent) {
  const name = state.dataset.field;
  const isOurs = valueOf(page, name) === sent;
  // What is typed over an answer from another tab stays a conflict, until the student has seen that answer.
  if (changed.has(name) && !isOurs) return;
  controls(form, `seen:${name}`)[0].value = controls(page, `seen:${name}`)[0].value;
  if (changed.has(name)) return;
  if (!isOurs) {
    const theirs = controls(page, name);
    controls(form, name).forEach((control, at) => {
      if (isTick(control)) control.checked = theirs[at]?.checked;
      else control.value = theirs[at].value;
    });
  }
  if (state.innerHTML === fresh.innerHTML) return;
  if (state.contains(document.activeElement)) controls(form, name)[0].focus();
  state.innerHTML = fresh.innerHTML;
  if (state.querySelector(".trouble")) bringIntoView(state);
}

// The bar at the bottom could be covering it.
function bringIntoView(state) {
  if (state.closest("section").contains(document.activeElement)) state.scrollIntoView({ block: "nearest" });
}

form.addEventListener("input", ({ target }) => {
  changed.add(target.name);
  say(stateOf(target.name), "typing");
  say(status, "saving");
  saveIn(PAUSE);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.name === "check") say(stateOf(event.submitter.value.split("|")[0]), "checking");
  send(event.submitter);
});

// A phone may put the page to sleep as soon as it is out of sight.
document.addEventListener("visibilitychange", () => changed.size && send());

addEventListener("beforeunload", (event) => {
  if (changed.size || waiting || status.querySelector(".trouble")) event.preventDefault();
});

document.getElementById("how").replaceChildren(...words.getElementById("automatic").cloneNode(true).childNodes);
