import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packageFile, packageRoot } from '../../app/common/package-files.ts';
import { reference } from '../../tools/catalogue/reference.ts';
import { startTestHost } from '../support/host.ts';

let host;
beforeAll(async () => {
  host = await startTestHost();
  mkdirSync(join(host.home, 'node_modules'));
  symlinkSync(packageRoot, join(host.home, 'node_modules', 'phone-harness'), 'junction');
});
afterAll(() => host.close());

const node = (...args) =>
  promisify(execFile)(process.execPath, args, { cwd: host.home, env: host.env }).catch((failed) => failed);

test('docs/reference.md is what `npm run docs` writes', () => {
  expect(readFileSync(packageFile('docs', 'reference.md'), 'utf8')).toBe(reference());
});

test('the published types accept right calls and reject wrong ones', async () => {
  writeFileSync(
    join(host.home, 'script.mts'),
    `/// <reference types="phone-harness/script" />
    import { openPhone } from 'phone-harness';
    const box: Box = await tapText('OK', { exact: true });
    await swipe('up', { at: box });
    await scrollUntil((boxes) => boxes.find(({ text }) => text === 'End'), 'down', { maxScrolls: 3 });
    const other = await connect('android', { serial: 'x' });
    console.log((await other.waitForText('Hi'))?.x.toFixed(), (await scrollScreen()).before.has('a'));
    try { await (await openPhone({ platform: 'demo' })).tap(1, 2); } catch (error) { if (error instanceof ConsentDenied) print(error.reason); }
    // @ts-expect-error
    await scroll('sideways');
    // @ts-expect-error
    await tapText('OK', { exat: true });`,
  );
  const tsc = packageFile('node_modules', 'typescript', 'bin', 'tsc');
  expect(
    (
      await node(
        tsc,
        '--noEmit',
        '--strict',
        '--module',
        'nodenext',
        '--target',
        'es2022',
        '--lib',
        'es2023',
        'script.mts',
      )
    ).stdout,
  ).toBe('');
});

test('a Node program drives a phone through the package', async () => {
  const program = `
    import { HarnessError, openPhone } from 'phone-harness';
    const phone = await openPhone({ platform: 'demo', task: 'a test' });
    await phone.openApp('Contacts');
    console.log(await phone.scrollUntil((boxes) => boxes.length > 3 && 'rows'));
    await phone.tapText('No such label').catch((error) => console.log(error instanceof HarnessError, error.name));
    phone.close();`;
  expect(await node('--input-type=module', '-e', program)).toMatchObject({
    stdout: 'rows\ntrue ElementNotFoundError\n',
    stderr: '',
  });
});
