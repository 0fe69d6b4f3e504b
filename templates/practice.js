// The page works without this. With it, a check neither reloads the page nor moves the focus.
const form = document.querySelector("form");
let latest = 0;

function address(pressed) {
  const fields = [...new FormData(form, pressed)].filter(([, value]) => value !== "");
  return "?" + new URLSearchParams(fields);
}

// What has been typed but not checked survives a reload too.
let pause;
form?.addEventListener("input", (event) => {
  const section = event.target.closest("section");
  if (section) {
    // The verdict was for what stood here before.
    section.className = "answer blank";
    section.querySelector("[id^=verdict]").replaceChildren();
  }
  clearTimeout(pause);
  pause = setTimeout(() => history.replaceState(null, "", address()), 200);
});

form?.addEventListener("submit", async (event) => {
  const pressed = event.submitter;
  if (form.id !== "work" || pressed?.getAttribute("formaction")?.startsWith("/")) return;
  event.preventDefault();
  const section = pressed?.closest("section") ?? document.activeElement.closest("section");
  const wanted = address(pressed);
  const request = ++latest;
  const response = await fetch(wanted).catch(() => null);
  if (!response?.ok) return location.assign(wanted);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (request !== latest) return;

  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    const hadFocus = part.contains(document.activeElement);
    if (part.innerHTML !== fresh.innerHTML) part.replaceChildren(...fresh.childNodes);
    if (hadFocus) (part.querySelector("button") ?? part).focus();
  }
  for (const each of form.querySelectorAll("section")) each.className = page.getElementById(each.id).className;
  history.replaceState(null, "", address());

  const news = section?.querySelector(pressed?.name ? ".help > :last-child" : "[id^=verdict]");
  document.getElementById("announcer").textContent = news?.textContent ?? "";
});
