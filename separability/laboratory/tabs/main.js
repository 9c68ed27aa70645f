// The lab: a problem, and one tab at a time.

/** @typedef {{ elements: HTMLElement[], update: () => void }} Tab */

/** @type {Record<string, (problem: LabProblem, key: string) => Tab>} */
const TABS = {
  weights: weightsTab,
  proof: proofTab,
  features: featuresTab,
  hidden: hiddenTab,
  training: trainingTab,
  degree: degreeTab,
  backprop: backpropTab,
};

const chooser = new Chooser();
const heading = html("h2", { "aria-live": "polite" });
const panel = html("section");
const tabButtons = Object.keys(TABS).map((tab) =>
  button(say(`lab.tab_${tab}`), () => address.set({ tab }), { id: tab }),
);
const tabBar = html("nav", { class: "buttons", "aria-label": say("lab.tabs") }, tabButtons);
/** @type {Map<string, Tab>} Each tab that was opened is kept, with the answers that it revealed. */
const opened = new Map();
/** @type {(Tab & { key: string, tab: string }) | undefined} */
let current;

/** Shows the state. The panel is refilled only for another tab or problem, so it keeps the focus. */
address.onChange = () => {
  const key = address.choice("problem", [page.listed[0][0], ...Object.keys(page.problems)]);
  const tab = address.choice("tab", Object.keys(TABS));
  if (current?.key !== key || current.tab !== tab) {
    const problem = readProblem(embeddedProblem(key));
    const hadFocus = panel.contains(document.activeElement);
    const built = opened.get(`${key} ${tab}`) ?? TABS[tab](problem, key);
    opened.set(`${key} ${tab}`, built);
    current = { key, tab, ...built };
    chooser.show(key, problem);
    announce(heading, problem.question);
    panel.replaceChildren(
      ...problem.caveats.map((text) => html("p", { class: "note" }, text)),
      ...current.elements,
    );
    for (const each of tabButtons) each.setAttribute("aria-pressed", String(each.id === tab));
    if (hadFocus) required(document.getElementById(tab)).focus();
  }
  workOn.set(key, address.values);
  current.update();
};

// Unlike hashchange, this comes before a pending save could overwrite the entry just reached.
addEventListener("popstate", () => {
  clearTimeout(address.saving);
  address.values = new URLSearchParams(location.hash.slice(1));
  address.onChange();
});
required(document.querySelector("main")).append(chooser.element, heading, tabBar, panel);
address.onChange();
