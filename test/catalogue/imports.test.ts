// The rules of docs/architecture.md that can be read off the source.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../app/common/package-files.ts';

const sources = ['app', 'cli-shim', 'native', 'renderer']
  .flatMap((folder) =>
    readdirSync(packageFile(folder), { recursive: true }).map((file) => `${folder}/${file.replaceAll('\\', '/')}`),
  )
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => {
    const text = readFileSync(packageFile(file), 'utf8');
    const named = [
      ...text.matchAll(/^(?:import|export) (?!type )[^;]*?'([^']+)';|(?<!typeof |: )import\('([^']+)'\)/gm),
    ].map((match) => match[1] ?? match[2]);
    return {
      file,
      text,
      imports: named.map((name) => (name.startsWith('.') ? posix.join(posix.dirname(file), name) : name)),
    };
  });

const importing = (what) =>
  sources.filter(({ imports }) => imports.some((name) => what.test(name))).map(({ file }) => file);
const holding = (what) => sources.filter(({ text }) => what.test(text)).map(({ file }) => file);

function only(files, allowed) {
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((file) => !allowed.test(file))).toEqual([]);
}

test('only app/electron imports Electron, and nothing imports it', () => {
  only(importing(/^(electron|app\/electron\/)/), /^app\/electron\//);
});

test("only the station and the phones themselves use a phone's hands", () => {
  only(holding(/\.hands\b|\bhands\s*[,}]/), /^app\/(phones\/|calls\/(station|handle)\.ts)/);
  only(holding(/\.(stationOf|perform)\(/), /^app\/calls\/(dispatcher|session|handle)\.ts/);
  only(holding(/\.actAsOwner\(/), /^app\/host\/live\/feature\.ts/);
});

test("only the owner's door reaches the prompts and the panels", () => {
  only(importing(/^app\/consent\/(prompts|grants|panel)\.ts/), /^app\/(consent\/|electron\/|setup\/tray-status)/);
  only(importing(/^app\/host\/owner-door\.ts/), /^app\/host\/(host|page-server)\.ts/);
  only(holding(/\.pageLink\(/), /^(app\/host\/host|cli-shim\/(serve|start))\.ts/);
});

test('the host starts no Python, and no program for a script', () => {
  only(importing(/run-python\.ts/), /^cli-shim\//);
  only(importing(/^node:(child_process|vm)/), /^(cli-shim|native|app\/(phones|setup|electron|host\/node-shell))/);
});

test('a kind of phone is named only by the list of features, and by the window that its input must not reach', () => {
  const outside = sources.filter(({ file }) => !/^(app\/phones\/\w+\/|native\/)/.test(file));
  const naming = outside.filter(({ imports }) => imports.some((name) => /^app\/phones\/\w+\//.test(name)));
  expect(naming.map(({ file }) => file)).toEqual(['app/electron/consent-window.ts', 'app/host/features.ts']);
});

test("the renderer runs none of the host's code and none of Node's", () => {
  const used = sources.filter(({ file }) => file.startsWith('renderer/')).flatMap(({ imports }) => imports);
  only(
    used.filter((name) => /^(app\/|node:)/.test(name)),
    /^app\/(common\/(alerts|inert|errors)|consent\/outcomes|screen\/(model|geometry))\.ts$/,
  );
});
