// Serves the built gallery until it is interrupted: node demo.mjs DIR PORT
import { serve } from '../tests/support/serve.mjs';

const [dir, port] = process.argv.slice(2);
const { url } = await serve({ dir, port: Number(port) });
console.log(`The rekindle gallery is at ${url} (Ctrl-C stops it)`);
