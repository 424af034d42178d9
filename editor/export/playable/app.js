// Passing clicks and keys to the engine, and showing its replies. It knows no rule.

const OWN_DEVICE = /^((.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

const view = new MapView();
/** The open game, as it was last kept. @type {Kept | null} */
let current = history.state;
/** @type {Frame | undefined} */
let shownFrame;
/** @type {TextFile | undefined} */
let turnFile;
let byTouch = matchMedia("(pointer: coarse)").matches;
let [unanswered, stepTimer, refusalTimer] = [0, 0, 0];
/** What the pointer is on, and whether the engine has yet to be told. */
let [pointedAt, isPointDue] = ["", false];

const engine = startEngine((share) => {
  if (byId("loading").className) return;
  field("progress").value = `${share * 0.7}`;
  byId("loading-words").textContent =
    share < 1 ? `Loading the rules engine: ${Math.round(100 * share)}%` : "Starting the rules engine…";
});

/** With a `serial`, it is ignored if the question has changed meanwhile. @param {Command} command @param {number | null} serial */
async function ask(command, serial = null) {
  byId("game").ariaBusy = "true";
  unanswered++;
  const reply = await engine.then(
    (send) => send({ command, serial, byTouch, pace: field("pace").value }),
    () => /** @type {Reply} */ ({ problem: byId("loading-words").textContent }),
  );
  unanswered--;
  show(reply);
  byId("game").ariaBusy = `${unanswered > 0 || stepTimer > 0}`;
  tellPointer();
  return reply;
}

/** @param {Reply} reply */
function show({ opened, frame, keep, problem, notice, file }) {
  if (opened) {
    document.body.className = "playing";
    byId("title").textContent = opened.title;
    const article = settings.scenarios[opened.number]?.article;
    for (const each of document.querySelectorAll("article")) each.classList.toggle("played", each.id === article);
    for (const region of Object.keys(frame?.regions ?? {})) byId(region).replaceChildren();
    shownFrame = undefined;
    view.open(opened);
  }
  if (keep) {
    keepGame(keep);
    rememberInTab(keep);
  }
  if (frame) showFrame(frame);
  if (file) save(file, "result-saved");
  if (problem || notice) say(problem || notice || "");
}

/** A phone may give no sign of a download. @param {TextFile} file @param {string} note */
function save(file, note) {
  download(file);
  byId(note).hidden = false;
  byId(note).textContent = `Look for ${file.name} among your downloads, and attach it to a message.`;
}

/** @param {Frame} frame */
function showFrame(frame) {
  const log = byId("log");
  const follows = frame.regions.log && log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  addPictures(frame.pictures);
  for (const [id, [kept, children]] of Object.entries(frame.regions)) patch(byId(id), children, kept);
  if (follows) log.scrollTop = log.scrollHeight;
  if (frame.regions.menu && !byTouch) byId("menu").querySelector("button")?.focus();
  field("take-back").disabled = !frame.canTakeBack;
  view.reveal(frame.inSight);
  const isNew = frame.serial !== shownFrame?.serial;
  if (isNew || frame.refusal) {
    clearTimeout(refusalTimer);
    byId("refusal").textContent = frame.refusal;
    refusalTimer = setTimeout(() => byId("refusal").replaceChildren(), 2500 + 40 * frame.refusal.length);
  }
  if (isNew) {
    clearTimeout(stepTimer);
    stepTimer = frame.wait === null ? 0 : setTimeout(() => ask(["step"], frame.serial), frame.wait);
  }
  shownFrame = frame;
}

/** A reload then opens it again. @param {Kept | null} game */
function rememberInTab(game) {
  current = game;
  try {
    history.replaceState(game, "", location.href.split("#")[0]);
  } catch {} // Safari allows only so many a minute. The browser's storage has the rest.
}

// Starting, and games that are kept

function listSides() {
  const scenario = settings.scenarios[Number(field("scenario").value)];
  fillList(
    "side",
    (scenario?.sides ?? []).map((side, number) => [`${number}`, side]),
    `${scenario?.first}`,
  );
}

function listGames() {
  /** @type {(words: string, command: Command) => Shown} */
  const button = (words, command) => ["button", { "data-do": JSON.stringify(command) }, [words]];
  const rows = keptGames().map(({ name, line, turn }) => [
    ["span", {}, [line]],
    button("Continue", ["resume", turn]),
    button("Delete", ["-delete", name, line]),
  ]);
  patch(
    byId("kept"),
    rows.map((row) => /** @type {Shown} */ (["div", {}, row])),
  );
}

/** Open a link or a turn file. @param {string} text */
async function receive(text) {
  const kept = Object.fromEntries(
    [...(current ? [current] : []), ...keptGames()].map((game) => [game.name, game.turn]),
  );
  const { confirm } = await ask(["receive", text, kept, false]);
  if (confirm && (await say(confirm.words, confirm.button))) await ask(["receive", text, kept, true]);
}

/** @param {File | undefined} file */
async function receiveFile(file) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (file) await receive(await file.slice(0, settings.longest + 1).text());
}

async function openLink() {
  const link = location.hash;
  const listed = settings.scenarios.findIndex((each) => link === `#${each.article}`);
  if (listed >= 0) {
    field("scenario").value = `${listed}`;
    listSides();
  }
  if (!link.startsWith(settings.mark.slice(0, 3))) return;
  await engine;
  await receive(link);
  rememberInTab(current);
}

async function showTurn() {
  const { turn } = await ask(["send"]);
  if (!turn) return;
  turnFile = turn;
  // Any other address is no use to the opponent, and may name the sender's folders.
  const isOnWeb = /^https?:$/.test(location.protocol) && !OWN_DEVICE.test(location.hostname);
  field("link").value = isOnWeb ? location.origin + location.pathname + location.search + turn.link : turn.text;
  fillList("orders", Object.entries(turn.choices), turn.chosen);
  byId("on-disk").hidden = isOnWeb;
  byId("turn-saved").hidden = true;
  byId("copy").textContent = "Copy the link";
  showDialog("sending");
}

/** What needs no engine, or more than one command. @type {Record<string, (...details: any[]) => unknown>} */
const ownCommands = {
  "-zoom": (factor) => view.zoomBy(factor),
  "-options": () => showDialog("options"),
  "-send": showTurn,
  "-briefing": () => {
    document.body.className = document.body.className === "playing" ? "briefing" : "playing";
    byId("log").scrollTop = byId("log").scrollHeight;
  },
  "-open": () => {
    field("pasted").value = field("picked").value = "";
    showDialog("opening");
  },
  "-result": () => {
    field("comments").value = stored(`comments.${current?.name}`);
    byId("result-saved").hidden = true;
    showDialog("result");
  },
  "-leave": () => {
    clearTimeout(stepTimer);
    return ask(["leave"]).then(() => {
      clearTimeout(stepTimer);
      [document.body.className, stepTimer] = ["", 0];
      rememberInTab(null);
      listGames();
    });
  },
  "-delete": async (name, line) => {
    if (!(await say(`Delete this game? ${line}.`, "Delete"))) return;
    for (const kind of ["game", "comments"]) store(`${kind}.${name}`, "");
    listGames();
  },
};

// The pointer and the keys

/** @param {Command} command */
function run(command) {
  const [name, ...details] = command;
  pointedAt = "";
  return ownCommands[name] ? ownCommands[name](...details) : ask(command, shownFrame?.serial);
}

/** The command of what an event is on, or of the hex that it is in. @param {Event} event @param {"do" | "point"} kind */
function commandAt(event, kind) {
  const target = /** @type {Element} */ (event.target);
  const given = target.closest(`[data-${kind}]`)?.getAttribute(`data-${kind}`);
  if (given || !(event instanceof MouseEvent && view.board.contains(target))) return given;
  return JSON.stringify([kind === "do" ? "hex" : "point_at_hex", ...view.hexAt(event)]);
}

/** Only the pointer's latest place is sent, and only while the engine is free. */
function tellPointer() {
  if (!isPointDue || unanswered || !pointedAt || document.body.className !== "playing") return;
  isPointDue = false;
  ask(JSON.parse(pointedAt));
}

/** @param {Event} event */
function point(event) {
  if (/** @type {Element} */ (event.target).closest("#look")) return;
  const command = commandAt(event, "point") ?? '["tell", ""]';
  if (command === pointedAt) return;
  [pointedAt, isPointDue] = [command, true];
  tellPointer();
}

document.addEventListener("pointerdown", (event) => {
  byTouch = event.pointerType === "touch";
});
byId("game").addEventListener("pointermove", (event) => event.pointerType !== "touch" && point(event));
byId("game").addEventListener(
  "focusin",
  (event) => /** @type {Element} */ (event.target).matches("button:focus-visible") && point(event),
);
document.addEventListener("click", (event) => {
  const [command, target] = [commandAt(event, "do"), /** @type {HTMLElement} */ (event.target)];
  // The second click of a double one would undo the first, or answer the next question.
  const isSlip = view.board.contains(target) && (view.wasDragged || (event.detail > 1 && !byTouch));
  if (event.detail) target.closest("#game button")?.closest("button")?.blur();
  if (command && !isSlip) run(JSON.parse(command));
  else if (byTouch && target.closest("#look")) run(["cancel"]);
});
byId("game").addEventListener("change", (event) => {
  const list = /** @type {HTMLSelectElement} */ (event.target);
  if (list.value) run([list.dataset.pick ?? "", list.value]);
  list.value = "";
});
byId("log").addEventListener("dblclick", (event) => {
  const step = /** @type {Element} */ (event.target).closest("[data-step]")?.getAttribute("data-step");
  if (step) run(["seek", Number(step)]);
});

document.addEventListener("keydown", (event) => {
  const [key, target] = [event.key, /** @type {Element} */ (event.target)];
  const isUndo = (event.ctrlKey || event.metaKey) && key.toLowerCase() === "z";
  if (!document.body.className || target.closest("dialog, select") || event.altKey) return;
  if ((event.ctrlKey || event.metaKey) && !isUndo) return;
  byTouch = false;
  /** @type {Command | undefined} */
  let command;
  if (key.toLowerCase() === "b" || (key === "Escape" && document.body.className === "briefing"))
    command = ["-briefing"];
  else if (document.body.className === "briefing") return;
  else if (isUndo || key === "Backspace") command = ["take_back"];
  else if (key === "Escape") command = ["cancel"];
  else if (/^[-+=]$/.test(key)) command = ["-zoom", key === "-" ? 0.74 : 1.35];
  else if (key === "Enter" && !shownFrame?.byKeys) {
    if (target.closest("button")) return;
    command = JSON.parse(byId("question").querySelector(".primary")?.getAttribute("data-do") ?? "null") ?? undefined;
  } else if (/^([1-9nN]|Enter|Arrow.*)$/.test(key) && !target.closest("#log, #menu")) command = ["press", key];
  if (!command || (event.repeat && key === "Enter")) return;
  event.preventDefault();
  run(command);
});

// The forms

byId("new-game").addEventListener("submit", async (event) => {
  event.preventDefault();
  Object.assign(field("play"), { disabled: true, textContent: "Starting…" });
  await ask(["start", Number(field("scenario").value), Number(field("side").value), field("opponent").value]);
  Object.assign(field("play"), { disabled: !!byId("loading").className, textContent: "Play" });
});
byId("scenario").addEventListener("change", () => {
  listSides();
  const article = settings.scenarios[Number(field("scenario").value)]?.article;
  for (const each of document.querySelectorAll("article")) if (each.id === article) each.parentElement?.prepend(each);
});
byId("pace").addEventListener("change", () => store("pace", field("pace").value));
byId("orders").addEventListener("change", () => ask(["order", field("orders").value]).then(showTurn));
byId("copy").addEventListener("click", async () => {
  field("link").select();
  const copying = navigator.clipboard?.writeText(field("link").value) ?? Promise.reject();
  byId("copy").textContent = await copying.then(
    () => "Copied",
    () => "Copy it from the box",
  );
});
byId("save-turn").addEventListener("click", () => turnFile && save(turnFile, "turn-saved"));
byId("open-turn").addEventListener("click", () => receive(field("pasted").value.slice(0, settings.longest + 1)));
byId("picked").addEventListener("change", () => receiveFile(field("picked").files?.[0]));
byId("player").addEventListener("input", () => store("player", field("player").value));
byId("comments").addEventListener("input", () => store(`comments.${current?.name}`, field("comments").value));
byId("save-result").addEventListener("click", () => ask(["result", field("player").value, field("comments").value]));
document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  receiveFile(event.dataTransfer.files[0]);
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (text.includes(settings.mark) && !document.querySelector("dialog[open]")) receive(text);
});
addEventListener("hashchange", openLink);

async function begin() {
  fillList(
    "scenario",
    settings.scenarios.map((each, number) => [`${number}`, each.title]),
    "0",
  );
  byId("scenario-label").hidden = settings.scenarios.length < 2;
  byId("loading-words").textContent = "Loading the rules engine…";
  field("pace").value = stored("pace") || "Normal";
  field("player").value = stored("player");
  listSides();
  listGames();
  try {
    await engine;
  } catch (error) {
    byId("loading").className = "failed";
    const cause = error instanceof Error ? error.message : error;
    byId("loading-words").textContent =
      `The game cannot be played, because Pyodide, which runs its rules, did not load. ${cause} The map and briefing are below.`;
    field("play").disabled = true;
    return;
  }
  field("progress").value = "0.9";
  // Another tab may have played on.
  const open = keptGames().find((game) => game.name === current?.name) ?? current;
  const link = openLink();
  await ask(open && !location.hash ? ["resume", open.turn] : ["prepare", Number(field("scenario").value)]);
  byId("loading").hidden = true;
  await link;
  setTimeout(() => ask(["load_bot"]), 200);
}

begin();
