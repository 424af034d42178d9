// Loading Pyodide, and asking the engine that runs in it.

/** Pyodide's files. An offline copy has them as scripts, which put them here. @type {Start["files"]} */
const runtimeFiles = new Map();

/** The blocks of data that the page holds. @param {string} kind */
function blocks(kind) {
  return [...document.querySelectorAll(`script.${kind}`)].map((block) => block.textContent ?? "");
}

/** @type {Settings} */
const settings = JSON.parse(blocks("settings").join(""));

/** @param {string} address @param {(bytes: number) => void} count */
async function fetchBytes(address, count) {
  const counter = new TransformStream({
    transform(chunk, out) {
      count(chunk.length);
      out.enqueue(chunk);
    },
  });
  const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer" });
  return response.ok ? new Response(response.body?.pipeThrough(counter)).arrayBuffer() : null;
}

/** @param {string} name @param {(bytes: number) => void} count */
async function fetchFile(name, count) {
  const { from, files } = settings.runtime;
  const { host } = new URL(from[0]);
  let cause = `It could not be fetched from ${host}. Check the connection, and reload.`;
  for (const source of from) {
    const bytes = await fetchBytes(source + name, count).catch(() => null);
    if (!bytes) continue;
    // A page that came by plain HTTP is given no hashing, and could itself have been altered on its way.
    const hash = await crypto.subtle?.digest("SHA-256", bytes);
    if (!hash || btoa(String.fromCharCode(...new Uint8Array(hash))) === files[name]?.[1]) {
      runtimeFiles.set(name, new Uint8Array(bytes));
      return;
    }
    cause = `What came from ${host} has been altered, and was not run. Try another network.`;
  }
  throw new Error(cause);
}

/** A page on a disk may not fetch, but may load a script. @param {string} name @param {(bytes: number) => void} count */
async function loadFile(name, count) {
  const src = `${settings.runtime.from[0]}${name}.js`;
  await new Promise((done) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload: done, onerror: done })),
  );
  if (!runtimeFiles.has(name))
    throw new Error(`The file ${src} is missing or damaged. Keep the whole folder together, and unzip it first.`);
  count(settings.runtime.files[name]?.[0] ?? 0);
}

/**
 * Gives the function that asks the engine. Replies come in the order of the requests.
 * @param {(share: number) => void} progress
 * @returns {Promise<(request: object) => Promise<Reply>>}
 */
async function startEngine(progress) {
  if (!globalThis.WebAssembly) throw new Error("This browser has WebAssembly turned off.");
  const { files, offline } = settings.runtime;
  const total = Object.values(files).reduce((sum, [size]) => sum + size, 0);
  const compiled = withCompiled((table) => table.get(0));
  let loaded = 0;
  const count = (/** @type {number} */ bytes) => {
    loaded += bytes;
    progress(Math.min(1, loaded / total));
  };
  await Promise.all(Object.keys(files).map((name) => (offline ? loadFile : fetchFile)(name, count)));
  progress(1);
  // From a disk, browsers refuse a module worker that has any other kind of address.
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(blocks("worker").join(""))}`, {
    type: "module",
  });
  /** @type {((reply: Reply) => void)[]} */
  const waiting = [];
  const ask = (/** @type {Start | string} */ message) => {
    worker.postMessage(message);
    return /** @type {Promise<Reply>} */ (new Promise((done) => waiting.push(done)));
  };
  worker.onmessage = ({ data }) =>
    typeof data === "string" ? waiting.shift()?.(JSON.parse(data)) : withCompiled((table) => table.put(data, 0));
  worker.onerror = (event) => waiting.shift()?.({ problem: event.message || "This browser could not run it." });
  const versions = settings.scenarios.map((each) => each.version);
  const { problem } = await ask({
    files: runtimeFiles,
    python: blocks("python").join(""),
    compiled: await compiled,
    versions,
    scenarios: blocks("scenario"),
  });
  runtimeFiles.clear();
  if (problem) throw new Error(`${problem} Try a newer browser.`);
  return (request) => ask(JSON.stringify(request));
}
