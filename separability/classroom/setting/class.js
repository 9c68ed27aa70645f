// The class page: it finds a student's sheet by a hash of what they type. See class_page.py.

const everyone = required(page.everyone);

/**
 * The spellings under which an ID or a name may be filed, as in class_page.py.
 * @param {string} typed
 */
function spellings(typed) {
  const lower = typed.normalize("NFKC").toUpperCase().toLowerCase();
  const plain = lower.normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  return [
    `exact ${lower.replace(/\s/g, "")}`,
    `id ${words.join("").replace(/^0+(?=.)/, "")}`,
    `name ${words.toSorted().join(" ")}`,
  ];
}

/**
 * PBKDF2 of a spelling, in hexadecimal.
 * @param {string} spelling
 */
async function hashed(spelling) {
  const [secret, salt] = [spelling, everyone.salt].map((text) => new TextEncoder().encode(text));
  const key = await crypto.subtle.importKey("raw", secret, "PBKDF2", false, ["deriveBits"]);
  const method = { name: "PBKDF2", hash: "SHA-256", salt, iterations: everyone.iterations };
  const bytes = new Uint8Array(await crypto.subtle.deriveBits(method, key, 256));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The place and the fingerprint of a student's sheet, or null if there is none.
 * @param {string} typed
 */
async function lookUp(typed) {
  for (const spelling of spellings(typed)) {
    const hash = await hashed(spelling);
    const masked = everyone.index[hash.slice(0, everyone.tagDigits)];
    if (!masked) continue;
    const mask = BigInt(`0x${hash.slice(-masked.length)}`);
    const entry = (BigInt(`0x${masked}`) ^ mask).toString(16).padStart(masked.length, "0");
    const place = Number.parseInt(entry.slice(0, everyone.placeDigits), 16);
    return { place, fingerprint: entry.slice(everyone.placeDigits) };
  }
  return null;
}

/**
 * Unpacks one sheet.
 * @param {number} place
 * @returns {Promise<{ markup: string, exercises: Sheet["exercises"] }>}
 */
async function unpacked(place) {
  const bytes = Uint8Array.from(atob(everyone.packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  /** @type {{ lines: string[], sheets: number[][] }} */
  const { lines, sheets } = await new Response(stream).json();
  const [exercises, ...markup] = sheets[place].map((line) => lines[line]);
  return { markup: markup.join("\n"), exercises: JSON.parse(exercises) };
}

/**
 * Puts a student's sheet in place of the question, and says whether they have one.
 * @param {string} typed
 * @param {Element} entrance
 */
async function enter(typed, entrance) {
  const found = await lookUp(typed);
  if (!found) return false;
  const { markup, exercises } = await unpacked(found.place);
  if (!entrance.isConnected) return true; // the button was pressed twice
  entrance.outerHTML = markup; // the library's own, and never what was typed
  const heading = required(document.querySelector("h1"));
  heading.append(`: ${typed}`);
  heading.tabIndex = -1;
  document.title = heading.textContent;
  // A slip in an ID may open a classmate's sheet, and there is no name to show it.
  const back = button(say("class_page.back"), () => location.reload());
  required(document.querySelector(".leaf > div")).prepend(
    html("p", { class: "notice" }, say("class_page.check", { typed }), " ", back),
  );
  const fileName = `${say("class_page.file")}-${typed.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
  openSheet({ student: typed, fingerprint: found.fingerprint, fileName, exercises });
  heading.focus();
  return true;
}

/** Asks who the student is. */
function askForId() {
  const entrance = required(document.querySelector("article"));
  const fault = html("p", { role: "alert", class: "fault" });
  const field = html("input", {
    required: true,
    maxlength: page.limits.characters,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  const form = html(
    "form",
    { class: "entrance" },
    html("label", {}, everyone.question, field),
    html("button", {}, say("class_page.open")),
    fault,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = field.value.trim();
    if (!(await enter(typed, entrance))) announce(fault, say("class_page.unknown", { typed }));
  });
  entrance.append(form);
  // Browsers give crypto.subtle only to files and to pages served over HTTPS.
  if (!isSecureContext) form.replaceWith(html("p", { class: "notice" }, say("class_page.https")));
  else if (!("DecompressionStream" in window)) {
    form.replaceWith(html("p", { class: "notice" }, say("class_page.old_browser")));
  }
  showFields();
  field.focus();
}

askForId();
