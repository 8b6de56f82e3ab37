// Builds everything that runs into dist/.
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');

// Other packages stay in node_modules, with their native code and data. These are inlined because a start loads them.
const INLINED =
  /^(zod|zustand|stubborn-fs|commander|sucrase|htmlparser2|unbash|proper-lockfile|fastest-levenshtein)(\/|$)/;

/** @type {import('esbuild').Plugin} */
const externalPackages = {
  name: 'external-packages',
  setup(builder) {
    builder.onResolve({ filter: /^[^./]/ }, ({ path, kind, importer }) =>
      kind === 'entry-point' ||
      INLINED.test(path) ||
      importer.includes('node_modules', root.length) ||
      !importer.startsWith(root)
        ? null
        : { external: true },
    );
  },
};

/** @param {Record<string, string>} entryPoints @param {import('esbuild').BuildOptions} options */
function bundle(entryPoints, options) {
  for (const [k, f] of Object.entries(entryPoints)) if (!existsSync(join(root, f))) delete entryPoints[k];
  return build({ absWorkingDir: root, outdir: dist, bundle: true, logLevel: 'warning', entryPoints, ...options });
}

const threadsAndChildren = ['app', 'native']
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => `./${folder}/${file}`))
  .filter((file) => /\.(worker|child)\.ts$/.test(file))
  .map((file) => [basename(file, '.ts'), file]);

/** @type {import('esbuild').BuildOptions} */
const node = { platform: 'node', target: 'node20', plugins: [externalPackages] };
/** @type {import('esbuild').BuildOptions} */
const modules = {
  ...node,
  format: 'esm',
  // Inlined CommonJS packages still require Node's own modules.
  banner: {
    js: "import { createRequire as __requireFrom } from 'node:module'; const require = __requireFrom(import.meta.url);",
  },
};
/** @type {import('esbuild').BuildOptions} */
const commonJs = {
  ...node,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.dirname': '__dirname' },
};

rmSync(dist, { recursive: true, force: true });
await Promise.all([
  bundle(
    {
      'electron-main': './app/electron/main.ts',
      daemon: './cli-shim/daemon.ts',
      heavy: './cli-shim/heavy.ts',
      start: './cli-shim/start.ts',
      'node-api': './cli-shim/node-api.ts',
    },
    { ...modules, splitting: true, chunkNames: 'chunks/[name]-[hash]' },
  ),
  bundle({ ...Object.fromEntries(threadsAndChildren), 'write-catalogue': './tools/catalogue/write.ts' }, modules),
  // CommonJS starts faster than a module, and a sandboxed preload cannot be one.
  bundle({ cli: './cli-shim/main.ts' }, { ...commonJs, minifyWhitespace: true }),
  bundle({ preload: './app/electron/preload.ts' }, commonJs),
  bundle({ guest: './app/scripts/guest.ts' }, { format: 'iife', target: 'es2022', minifyWhitespace: true }),
  bundle(
    { 'renderer/main': './renderer/main.tsx' },
    {
      format: 'esm',
      target: 'es2022',
      jsx: 'automatic',
      minify: true,
      loader: { '.woff2': 'file', '.svg': 'file', '.png': 'file' },
      assetNames: 'renderer/[name]-[hash]',
    },
  ),
]);
if (existsSync(join(root, 'renderer/index.html')))
  cpSync(join(root, 'renderer/index.html'), join(dist, 'renderer/index.html'));

const writer = join(dist, 'write-catalogue.js');
await import(pathToFileURL(writer).href);
rmSync(writer);
