// The page works without this. With it, answers are saved as they are typed, and the page stays still.
const form = document.getElementById("work");
const words = document.getElementById("words").content;
const status = document.getElementById("status");
const PAUSE = 800;
const RETRY = 5000;
const PATIENCE = 120000;

const states = (root) => [...root.querySelectorAll("[data-field]")];
const stateOf = (name, root = form) => root.querySelector(`[data-field="${CSS.escape(name)}"]`);
const controls = (root, name) => [...root.querySelectorAll(`[name="${CSS.escape(name)}"]`)];
const seen = (root, name) => controls(root, `seen:${name}`)[0];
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
  await post({ body, sent, carried });
}

// Anything but our own page, even with a good status, confirms nothing.
async function ask(body) {
  try {
    const response = await fetch("?update", { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return { code: response.status, page: page.getElementById("work") && page };
  } catch {
    return {};
  }
}

async function post(request) {
  unanswered = null;
  const { code, page } = await ask(request.body);
  if (page) {
    update(page, request.sent, code);
    return true;
  }
  request.carried.forEach((name) => changed.add(name));
  say(status, { 404: "replaced", 413: "too-large" }[code] ?? "offline");
  if (code !== 404 && code !== 413) {
    unanswered = request;
    saveIn(RETRY);
  }
  return false;
}

function update(page, sent, code) {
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
}

function updateField(page, state, fresh, sent) {
  const name = state.dataset.field;
  const isOurs = valueOf(page, name) === sent;
  // What is typed over an answer from another tab stays a conflict, until the student has seen that answer.
  if (changed.has(name) && !isOurs) return;
  seen(form, name).value = seen(page, name).value;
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

// A check may wait its turn on a busy server, so it goes outside the queue, and holds up no later save.
async function check(names) {
  const before = names.map((name) => valueOf(form, name));
  send();
  await queue;
  const isAsSaved = (name, at) =>
    !changed.has(name) && valueOf(form, name) === before[at] && !stateOf(name).querySelector(".trouble");
  const saved = names.filter(isAsSaved);
  if (!saved.length) return;
  const body = new URLSearchParams({ check: saved.join("|") });
  for (const name of saved) {
    body.set(name, valueOf(form, name));
    body.set(`seen:${name}`, seen(form, name).value);
  }
  say(stateOf(saved[0]), "checking");
  const { page } = await ask(body);
  await queue;
  const told = names.filter(isAsSaved).filter((name) => !page || seen(page, name)?.value === seen(form, name).value);
  if (!told.length) return page && send(); // to catch up with another tab
  if (page) told.forEach((name) => (stateOf(name).innerHTML = stateOf(name, page).innerHTML));
  else say(stateOf(told[0]), "unchecked");
  document.getElementById("announcer").textContent = told.map((name) => stateOf(name).textContent).join(" ");
  bringIntoView(stateOf(told[0]));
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
  if (event.submitter?.name === "check") check(event.submitter.value.split("|"));
  else send(event.submitter);
});

// A phone may put the page to sleep as soon as it is out of sight.
document.addEventListener("visibilitychange", () => changed.size && send());

addEventListener("beforeunload", (event) => {
  if (changed.size || waiting || status.querySelector(".trouble")) event.preventDefault();
});

document.getElementById("how").replaceChildren(...words.getElementById("automatic").cloneNode(true).childNodes);
