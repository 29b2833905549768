// A static server on loopback.
import { createServer } from 'node:http';
import path from 'node:path';
import { lookup } from 'mrmime';
import sirv from 'sirv';

/**
 * @param {object} site
 * @param {string} [site.dir] A folder to serve.
 * @param {Record<string, string | Uint8Array>} [site.files] Served ahead of the folder, by path: `{ 'index.html': … }`.
 * @param {string} [site.workerPrelude] Goes in front of each worker's script.
 * @param {Record<string, string>} [site.headers] Sent with every response.
 * @param {number} [site.port]
 * @returns {Promise<{ url: string, close: () => void }>} `url` ends in a slash.
 */
export async function serve({ dir, files = {}, workerPrelude, headers = {}, port = 0 }) {
  const fromFolder = dir ? sirv(dir, { dev: true }) : (_, response) => response.writeHead(404).end();
  const server = createServer(async (request, response) => {
    response.setHeaders(new Headers(headers));
    const name = new URL(request.url, url).pathname.replace(/\/$/, '/index.html').slice(1);
    if (workerPrelude && request.headers['sec-fetch-dest'] === 'worker') {
      const script = await fetch(url + name);
      response.writeHead(script.status, { 'content-type': 'text/javascript' });
      response.end(`${workerPrelude}\n${await script.text()}`);
    } else if (Object.hasOwn(files, name)) {
      const type = lookup(path.extname(name)) ?? 'application/octet-stream';
      response.writeHead(200, { 'content-type': type.startsWith('text/') ? `${type};charset=utf-8` : type });
      response.end(files[name]);
    } else {
      fromFolder(request, response);
    }
  });
  await new Promise((resolve, reject) => server.on('error', reject).listen(port, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}/`;
  return { url, close: () => server.close().closeAllConnections() };
}

/** Headers that give a page `SharedArrayBuffer` and precise timers. */
export const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
