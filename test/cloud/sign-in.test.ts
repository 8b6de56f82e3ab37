import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startCloudService } from '../simulators/cloud/service.ts';
import { cloudRig } from './rig.ts';

const rig = cloudRig();
const BROWSER = { PHONE_HARNESS_CLOUD_OAUTH_CLIENT_ID: 'ours' };
const as = (variables, name, args) => rig.host.session({ variables }).call(name, args);
const stored = () =>
  readdirSync(rig.hosts[0].home, { recursive: true })
    .map((name) => join(rig.hosts[0].home, name))
    .filter((path) => statSync(path).isFile());

test('a key is tried before it is saved, in a file that only its owner reads', async () => {
  await expect(rig.call('cloud_login', { key: 'pck_wrong-key' })).rejects.toThrow('did not accept the sign-in');
  await expect(rig.call('cloud_login', { key: 'pck_a\r\nx: y' })).rejects.toThrow('not an API key');
  expect((await rig.call('cloud_whoami')).email).toBe('owner@example.com');
  const holders = stored().filter((path) => readFileSync(path).includes(rig.cloud.key));
  expect(holders.map((path) => statSync(path).mode & 0o077)).toEqual([0]);
});

test('with a keychain, no credential lies in any file', async () => {
  const vault = { seal: async (text) => Buffer.from(text).reverse(), unseal: async (bytes) => String(bytes.reverse()) };
  await rig.restart({}, { vault });
  await rig.host.session({ input: async () => ` ${rig.cloud.key}\n` }).call('cloud_login');
  await rig.iphone();
  const everything = stored()
    .map((path) => readFileSync(path, 'latin1'))
    .join();
  expect(rig.cloud.secrets.filter((secret) => everything.includes(secret))).toEqual([]);
});

test("a command's own key outranks the saved one, and is never stored", async () => {
  rig.cloud.tokens.add('pck_from-the-environment');
  await as({ PHONE_HARNESS_API_KEY: 'pck_from-the-environment' }, 'cloud_start', { phone: 'ios' });
  await rig.call('cloud_logout');
  await rig.host.owner.command('cloud.stop', { sid: 's1' });
  expect(rig.cloud.seen(/^DELETE/)[0].headers.authorization).toBe('Bearer pck_from-the-environment');
  expect(stored().filter((path) => readFileSync(path).includes('from-the-environment'))).toEqual([]);
  expect(await rig.host.cli(['cloud'])).toMatchObject({ code: 1, stdout: expect.stringContaining('Not signed in') });
});

test('neither a saved key nor the host’s goes to an address that a caller names, even an approved one', async () => {
  const other = await startCloudService();
  onTestFinished(() => other.close());
  const elsewhere = () => as({ PHONE_HARNESS_CLOUD_API: other.url }, 'cloud_whoami');
  await rig.restart({ PHONE_HARNESS_CLOUD_API: '' });
  await expect(elsewhere()).rejects.toMatchObject({ name: 'ConsentDenied' });
  rig.host.owner.answerAll('once');
  await expect(elsewhere()).rejects.toThrow('the saved sign-in is not sent there');
  await rig.restart({ PHONE_HARNESS_CLOUD_API: '', PHONE_HARNESS_API_KEY: rig.cloud.key });
  await expect(elsewhere()).rejects.toThrow('Not signed in');
  expect(other.server.requests).toEqual([]);
});

test('a redirect is not followed', async () => {
  rig.fault({ on: /GET \/me/, status: 307, headers: { location: `${rig.cloud.url}/elsewhere` } });
  await expect(rig.call('cloud_whoami')).rejects.toThrow('HTTP 307');
  expect(rig.cloud.seen(/elsewhere/)).toEqual([]);
});

test('without a key or a terminal, login says what the owner must do', () =>
  expect(rig.call('cloud_login')).rejects.toThrow('Signing in needs an API key'));

test('the device flow waits for approval through a passing fault, and logout revokes both tokens', async () => {
  await rig.restart(BROWSER);
  rig.fault({ on: /oauth\/token$/, status: 502, body: 'oops' });
  expect((await rig.call('cloud_login')).email).toBe('owner@example.com');
  expect(rig.host.notices.join()).toContain('WXYZ-1234');
  expect(rig.host.opened).toEqual([`${rig.cloud.url}/device?code=WXYZ-1234`]);
  await rig.call('cloud_logout');
  expect(rig.cloud.seen(/revoke/).map(({ body }) => body.token_type_hint)).toEqual(['refresh_token', 'access_token']);
});

test('a denied sign-in keeps the one before it', async () => {
  await rig.restart(BROWSER);
  rig.cloud.approvals = ['access_denied'];
  await expect(rig.call('cloud_login', { browser: false })).rejects.toThrow('Sign-in was denied');
  expect([rig.host.opened, (await rig.call('cloud_whoami')).uid]).toEqual([[], 'user-1']);
});

test('a token is refreshed once for many callers, near its end or when refused, and an outage signs nobody out', async () => {
  await rig.restart(BROWSER);
  rig.cloud.tokenLifeS = 30;
  await rig.call('cloud_login');
  rig.cloud.tokenLifeS = 3600;
  const refreshes = () => rig.cloud.seen(/oauth\/token/).filter(({ body }) => body.refresh_token).length;
  const crowd = () => Promise.all([1, 2, 3].map(() => rig.call('cloud_whoami')));
  rig.fault({ on: /oauth\/token/, connection: 'cut' });
  await expect(rig.call('cloud_whoami')).rejects.toThrow('Could not reach');
  await crowd();
  expect(refreshes()).toBe(2);
  rig.cloud.tokens.clear();
  await crowd();
  expect(refreshes()).toBe(3);
});
