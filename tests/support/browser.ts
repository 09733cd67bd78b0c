// One page of headless Chromium, driven over its DevTools protocol on loopback.
import { eventually } from "./lab.ts";

export const CHROMIUM = ["chromium", "chromium-browser", "google-chrome"];

const FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--remote-debugging-port=0",
];

export async function withPage(lab, chromium, use) {
  const args = [...FLAGS, `--user-data-dir=${lab.path("browser")}`, ...(Deno.uid() === 0 ? ["--no-sandbox"] : [])];
  const options = { args: [...args, "about:blank"], env: lab.env, clearEnv: true, stdout: "null", stderr: "null" };
  const browser = new Deno.Command(chromium, options).spawn();
  try {
    const portFile = "browser/DevToolsActivePort";
    const port = await eventually(() => lab.exists(portFile) && parseInt(lab.read(portFile)), "Chromium to listen");
    const target = await eventually(async () =>
      (await (await fetch(`http://127.0.0.1:${port}/json`)).json()).find(({ type }) => type === "page")
    );
    const socket = new WebSocket(target.webSocketDebuggerUrl);
    await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
    await use(new Page(socket)).finally(() => socket.close());
  } finally {
    browser.kill();
    await browser.status;
  }
}

class Page {
  /** The address of everything that the page has asked for. */
  requests = [];
  #socket;
  #answers = [];

  constructor(socket) {
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      const { id, method, params, result, error } = JSON.parse(data);
      if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
      if (error) this.#answers[id]?.reject(new Error(error.message));
      else this.#answers[id]?.resolve(result);
    };
  }

  send(method, params = {}) {
    const answer = Promise.withResolvers();
    this.#socket.send(JSON.stringify({ id: this.#answers.push(answer) - 1, method, params }));
    return answer.promise;
  }

  async open(url) {
    await this.send("Network.enable");
    await this.send("Page.navigate", { url });
    await eventually(() => this.evaluate("location.protocol === 'file:' && document.readyState === 'complete'"));
  }

  async evaluate(expression) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", { expression, returnByValue: true });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  async press(key) {
    const event = {
      key,
      ...{ Tab: { windowsVirtualKeyCode: 9 }, Enter: { windowsVirtualKeyCode: 13, text: "\r" } }[key],
    };
    await this.send("Input.dispatchKeyEvent", { type: "keyDown", ...event });
    await this.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
  }

  resize(width, height) {
    return this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
  }

  prefer(scheme) {
    return this.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: scheme }] });
  }
}
