// WebKitGTK, through WebDriver, behind as much of Playwright's interface as the recovery tests use.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const NOTE_ERRORS = `globalThis.thrown = []; addEventListener('error', ({ message }) => thrown.push(message));`;

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** A driver has one session, so each page is a browser of its own. */
class Page extends EventEmitter {
  #driver;
  #address;
  #prelude = NOTE_ERRORS;
  #proxy;
  #evaluations = 0;
  #lastScript = Promise.resolve();

  async start({ viewport }) {
    const probe = createServer();
    const port = await listen(probe);
    await once(probe.close(), 'close');
    this.#driver = spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], { stdio: 'ignore' });
    await once(this.#driver, 'spawn');
    this.#address = `http://127.0.0.1:${port}`;
    while (!(await fetch(`${this.#address}/status`).catch(() => {}))) await sleep(20);
    const platform = readdirSync('/usr/lib').find((name) => name.endsWith('-linux-gnu'));
    const binary = process.env.MINIBROWSER ?? `/usr/lib/${platform}/webkit2gtk-4.1/MiniBrowser`;
    const options = { binary, args: ['--automation', '--features=+AllowWebGLInWorkers'] };
    const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': options } };
    this.#address += `/session/${(await this.#send('POST', '/session', { capabilities })).sessionId}`;
    await this.setViewportSize(viewport);
    return this;
  }

  async #send(method, path, body) {
    const response = await fetch(this.#address + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  #run(script) {
    const send = () => this.#send('POST', '/execute/sync', { script, args: [] });
    return (this.#lastScript = this.#lastScript.then(send, send));
  }

  async setViewportSize({ width, height }) {
    const [across, down] = await this.#run('return [outerWidth - innerWidth, outerHeight - innerHeight]');
    await this.#send('POST', '/window/rect', { width: width + across, height: height + down });
  }

  setDefaultTimeout() {}

  addInitScript(script) {
    this.#prelude += script;
  }

  /** WebDriver runs nothing before a page's own scripts, so a proxy puts the prelude in. */
  async goto(url) {
    const { origin, pathname, search } = new URL(url);
    this.#proxy = createServer(async (request, response) => {
      const answer = await fetch(origin + request.url).catch(() => new Response('', { status: 502 }));
      const type = answer.headers.get('content-type') ?? '';
      const prelude = (doctype) => `${doctype}<script>${this.#prelude}</script>`;
      const body = type.includes('html')
        ? (await answer.text()).replace(/^(<!doctype html>)?/i, prelude)
        : Buffer.from(await answer.arrayBuffer());
      response.writeHead(answer.status, { 'content-type': type }).end(body);
    });
    await this.#send('POST', '/url', { url: `http://127.0.0.1:${await listen(this.#proxy)}${pathname}${search}` });
  }

  /** It polls for the result, since WebDriver takes one command at a time and tests evaluate several things at once. */
  async evaluate(work, arg) {
    const source = typeof work === 'string' ? work : `(${work})(${JSON.stringify(arg)})`;
    const slot = `globalThis.evaluation${this.#evaluations++}`;
    await this.#run(`(async () => (0, eval)(${JSON.stringify(source)}))()
      .then((value) => JSON.stringify({ value }))
      .catch((error) => JSON.stringify({ error: String(error) }))
      .then((text) => (${slot} = text))`);
    for (;;) {
      const [text, thrown] = await this.#run(`return [${slot}, globalThis.thrown.splice(0)]`);
      for (const message of thrown) this.emit('pageerror', { message });
      const { value, error } = JSON.parse(text ?? '{}');
      if (error) throw new Error(error);
      if (text) return value;
      await sleep(20);
    }
  }

  async waitForFunction(work, arg, { timeout = 60_000 } = {}) {
    for (const end = Date.now() + timeout; !(await this.evaluate(work, arg)); await sleep(20)) {
      if (Date.now() > end) throw new Error(`still false: ${work}`);
    }
  }

  waitForTimeout = sleep;

  async screenshot() {
    return Buffer.from(await this.#send('GET', '/screenshot'), 'base64');
  }

  async close() {
    if (this.#driver.killed) return;
    await this.#send('DELETE', '').finally(() => {
      this.#driver.kill();
      this.#proxy?.close().closeAllConnections();
    });
  }
}

/** Needs an X display, and Debian's webkit2gtk-driver. */
export const launchWebKit = async () => ({ newPage: (options) => new Page().start(options), close() {} });
