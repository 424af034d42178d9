// The worker: Python, with the engine in it. Its first message has all that it needs, so it fetches nothing.

/** @type {(request: string) => string} */
let handle;
/** All the compiled Python, if there is more than the browser has kept. @type {(() => any) | undefined} */
let newlyCompiled;
let idleTimer = 0;

/** @param {Uint8Array<ArrayBuffer> | string | undefined} content Bytes, or their base 64. */
function bytesOf(content = "") {
  if (typeof content !== "string") return content;
  const { fromBase64 } = /** @type {{ fromBase64?: (text: string) => Uint8Array<ArrayBuffer> }} */ (Uint8Array);
  if (fromBase64) return fromBase64(content);
  const letters = atob(content);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

/** @param {Start} given */
async function start({ files, python, compiled, versions, scenarios }) {
  const text = (/** @type {string} */ name) => new TextDecoder().decode(bytesOf(files.get(name)));
  const load = (/** @type {string} */ name) => import(`data:text/javascript,${encodeURIComponent(text(name))}`);
  globalThis.fetch = async (address) =>
    new Response(bytesOf(files.get(String(address).split("/").pop() ?? "")), {
      headers: { "Content-Type": "application/wasm" },
    });
  // Pyodide only warns of a module that will not compile, and then waits for ever.
  const stalled = new Promise((_, fail) => {
    console.warn = (cause) => cause instanceof Error && fail(cause);
  });
  /** @type {[typeof import("pyodide"), any]} */
  const [{ loadPyodide }, module] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const unpacked = new Blob([bytesOf(python)]).stream().pipeThrough(new DecompressionStream("deflate"));
  /** @type {Record<string, string>} */
  const sources = await new Response(unpacked).json();
  const loading = loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: module.default,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    async fsInit(disk, { sitePackages }) {
      if (compiled) disk.writeFile("/compiled", compiled);
      for (const [path, source] of Object.entries(sources)) {
        disk.mkdirTree(`${sitePackages}/${path}`.replace(/[^/]*$/, ""));
        disk.writeFile(`${sitePackages}/${path}`, source);
      }
    },
  });
  const pyodide = await Promise.race([loading, /** @type {Promise<never>} */ (stalled)]);
  const session = pyodide.pyimport("hexwright.editor.export.playable.worker.session");
  handle = session.Session(pyodide.toPy(versions), pyodide.toPy(scenarios.map((each) => bytesOf(each)))).handle;
  newlyCompiled = pyodide.pyimport("sitecustomize").newly_compiled;
  return "{}";
}

function sendCompiled() {
  const bytes = newlyCompiled?.();
  if (bytes) postMessage(bytes.toJs());
  bytes?.destroy();
}

self.onmessage = async ({ data }) => {
  try {
    postMessage(typeof data === "string" ? handle(data) : await start(data));
  } catch (error) {
    postMessage(JSON.stringify({ problem: String(error).trim().split("\n").pop() }));
  }
  clearTimeout(idleTimer);
  idleTimer = setTimeout(sendCompiled, 1500);
};

export {};
