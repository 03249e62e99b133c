// Runs on the page's document, apart from its scripts. `tab.rs` calls one of the plain functions; the arrow functions serve them.

const BUTTONS = "button, summary, [role=button], [role=tab], input:is([type=submit], [type=button], [type=checkbox], [type=radio])";
const FIELDS = "textarea, select, [contenteditable=true], input:not([type=submit], [type=button], [type=checkbox], [type=radio], [type=file])";
const LISTED_CONTROLS = 30;

const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
const visible = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length > 0);

const namesOf = (element) => {
  const own = element.matches(FIELDS) ? [] : [element.innerText, element.value];
  const given = ["aria-label", "placeholder", "title", "name"].map((attribute) => element.getAttribute(attribute));
  return [element.labels?.[0]?.innerText, ...own, ...given].map((name) => tidy(String(name ?? ""))).filter(Boolean);
};

const find = (selector, target) => {
  const wanted = tidy(target).toLowerCase();
  const named = (fits) => visible(selector).find((one) => namesOf(one).some((name) => fits(name.toLowerCase())));
  const selected = () => (CSS.supports(`selector(${target})`) ? visible(target)[0] : undefined);
  return named((name) => name === wanted) ?? selected() ?? named((name) => name.includes(wanted));
};

function go(address) {
  location.href = address;
}

function length() {
  return document.readyState === "loading" ? null : (document.body?.innerText.length ?? 0);
}

function aim(target) {
  const element = find(`a[href], [role=link], [onclick], label, ${BUTTONS}`, target);
  if (!element) return null;
  // A new tab would not be the one that is read.
  element.closest("a, form")?.removeAttribute("target");
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const box = element.getClientRects()[0];
  return [box.x + box.width / 2, box.y + box.height / 2];
}

// Whether the text is still to be typed, or null if there is no such field or choice.
function focus(target, text) {
  const field = target ? find(FIELDS, target) : visible(FIELDS)[0];
  if (!field) return null;
  field.focus();
  if (!field.matches("select")) {
    document.execCommand("selectAll");
    return true;
  }
  const option = [...field.options].find((one) => tidy(one.text).toLowerCase() === tidy(text).toLowerCase());
  if (!option) return null;
  option.selected = true;
  field.dispatchEvent(new Event("change", { bubbles: true }));
  return false;
}

function read(limit) {
  const html = document.documentElement.outerHTML;
  if (html.length > limit) return null;
  const listed = (kind, selector) => visible(selector).map((one) => `${kind} “${(namesOf(one)[0] ?? "").slice(0, 60)}”`);
  return {
    url: location.href,
    status: performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
    title: document.title.toWellFormed(),
    html: html.toWellFormed(),
    text: (document.body?.innerText ?? "").toWellFormed(),
    controls: [...new Set([...listed("field", FIELDS), ...listed("button", BUTTONS)])]
      .slice(0, LISTED_CONTROLS)
      .map((control) => control.toWellFormed()),
  };
}
