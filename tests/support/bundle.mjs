// Bundles scripts for `serve`, in memory.
import path from 'node:path';
import { build } from 'esbuild';

/** Each entry point as one module, and any styles that it imports, by file name. */
export async function bundle(entryPoints, options = {}) {
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    format: 'esm',
    outdir: '.',
    write: false,
    ...options,
  });
  return Object.fromEntries(outputFiles.map((file) => [path.basename(file.path), file.contents]));
}
