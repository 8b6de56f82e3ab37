// Builds everything that runs into dist/.
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');

// Other packages stay in node_modules, with their native code and data. These are inlined because every start loads them.
const INLINED =
  /^(zod|zustand|atomically|stubborn-fs|stubborn-utils|when-exit|commander|sucrase|htmlparser2|entities)(\/|$)/;

/** @type {import('esbuild').Plugin} */
const externalPackages = {
  name: 'external-packages',
  setup(builder) {
    builder.onResolve({ filter: /^[^./]/ }, ({ path, kind, importer }) =>
      kind === 'entry-point' || INLINED.test(path) || importer.includes('node_modules') ? null : { external: true },
    );
  },
};

/** @param {Record<string, string>} entries @param {import('esbuild').BuildOptions} options */
function bundle(entries, options) {
  const entryPoints = Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(join(root, file))));
  return build({ absWorkingDir: root, outdir: dist, bundle: true, logLevel: 'warning', entryPoints, ...options });
}

const sideEntries = ['app', 'native']
  .filter((folder) => existsSync(join(root, folder)))
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => `./${folder}/${file}`))
  .filter((file) => /\.(worker|child)\.ts$/.test(file))
  .map((file) => [basename(file, '.ts'), file]);

/** @type {import('esbuild').BuildOptions} */
const node = { platform: 'node', target: 'node20', plugins: [externalPackages] };

rmSync(dist, { recursive: true, force: true });
await Promise.all([
  bundle(
    { 'electron-main': './app/electron/main.ts', ...Object.fromEntries(sideEntries) },
    { ...node, format: 'esm', splitting: true, chunkNames: 'chunks/[name]-[hash]' },
  ),
  bundle({ preload: './app/electron/preload.ts' }, { ...node, format: 'cjs', outExtension: { '.js': '.cjs' } }),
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
