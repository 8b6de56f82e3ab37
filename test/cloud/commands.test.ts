import { expect, test } from 'vitest';
import { cloudRig } from './rig.ts';

const rig = cloudRig();
const cloud = (line) => rig.host.cli(['cloud', ...line.split(' ').filter(Boolean)]);
const letPrint = (value = true) => rig.host.owner.command('settings.set', { key: 'cloud.print_credentials', value });

test('the commands print what a person needs, and never a credential', { timeout: 180_000 }, async () => {
  const expected = [
    ['start ios --for 6m --no-watch', /Ready\.\n +session s1-cafe\n.*\n +expires in 6 min/],
    [
      '',
      /signed in owner@example.com\ncredit +\$10\.00 \(about 200 min\)\n.*2 hours ago\nsession +s1-cafe · ready · \d min left/,
    ],
    ['ls', /\n\* iPhone +ios +device-1 +running +s1-cafe \d min/],
    ['ls --json --session s1', /"targeted": true/],
    ['show', /control +127\.0\.0\.1:\d+\n/],
    ['show s1 --json', /"state": "ready"/],
    ['watch', /Opened/],
    ['open --print', /\/dashboard\n/],
    ['phone --json', /"state": "stored"/],
    ['keys', /abcdef012345 pck_…6789 1 day ago CI/],
    ['history -n 1', /No finished/],
    ['stop --all', /billing stopped/],
  ];
  for (const [line, output] of expected) {
    const { code, stdout, stderr } = await cloud(line);
    expect([line, code, stdout]).toEqual([line, 0, expect.stringMatching(output)]);
    expect(rig.cloud.secrets.filter((secret) => (stdout + stderr).includes(secret))).toEqual([]);
  }
  expect(rig.host.opened).toEqual([rig.cloud.sessions[0].watch_url]);
  expect([(await cloud('start --for soon')).code, (await cloud('show')).code]).toEqual([2, 1]);
});

test("a host's error that quotes the link or the token is cleaned", async () => {
  const { path, token } = await rig.iphone();
  rig.fault({
    on: /nav\.home/,
    status: 400,
    body: { error: `POST /c/${path}/op with ${token} at ${rig.cloud.url}/c/${path}` },
  });
  const { message } = await rig.call('home').catch((error) => error);
  expect([message, await rig.call('connection_detail')].join()).not.toMatch(new RegExp(`${path}|${token}`));
});

test.each([
  ['cloud_phone_reset', { yes: true }, /^POST \/me\/profile\/reset/, /Wiped/],
  ['cloud_keys_create', { label: ['my', 'laptop'] }, /^POST \/me\/keys$/, /^pck_/],
  ['cloud_keys_revoke', { hash: 'abc' }, /^POST \/me\/keys\/revoke/, /Revoked pck_…6789 CI/],
])('%s happens only once the owner allows it', async (name, args, request, output) => {
  await letPrint();
  expect((await rig.answered('deny', name, args)).result.name).toBe('ConsentDenied');
  expect(rig.cloud.seen(request)).toEqual([]);
  expect((await rig.answered('once', name, args)).result).toMatch(output);
  expect(rig.cloud.seen(request)).toHaveLength(1);
});

test('a wipe needs --yes, and the live link needs the owner', async () => {
  await expect(rig.call('cloud_phone_reset')).rejects.toThrow('Add --yes');
  const { watch_url } = await rig.iphone();
  await letPrint();
  expect((await rig.answered('deny', 'cloud_watch', { print: true })).result.name).toBe('ConsentDenied');
  expect((await rig.answered('once', 'cloud_watch', { print: true })).result).toBe(watch_url);
});

test.each(['keys create ci', 'keys create --json', 'watch --print'])(
  '%s prints no credential by default, even to an agent that turns the setting on',
  async (line) => {
    await rig.iphone();
    await letPrint();
    await letPrint(false);
    const asked = rig.host.owner.answerAll('deny');
    expect(await cloud(line)).toMatchObject({ code: 3, stderr: expect.stringMatching(/Cloud.*print_credentials/) });
    expect(asked).toEqual([]);
    await rig.host.cli(['config', 'set', 'cloud.print_credentials', 'true']);
    const { code, stdout, stderr } = await cloud(line);
    expect([code, rig.cloud.secrets.filter((secret) => (stdout + stderr).includes(secret))]).toEqual([3, []]);
    expect(asked.map(({ sentence }) => sentence)).toEqual([expect.stringContaining('cloud.print_credentials')]);
    expect(rig.cloud.seen(/^POST \/me\/keys$/)).toEqual([]);
  },
);

test('history is read page by page', async () => {
  rig.cloud.history = Array.from({ length: 260 }, (_, at) => ({ sid: `h${at}`, cost_cents: at, end_reason: null }));
  const items = await rig.call('cloud_history', { limit: 250 });
  expect([items.length, items.at(-1).sid, rig.cloud.seen(/history/).length]).toEqual([250, 'h249', 3]);
});

test('a stop that fails says that billing goes on, and keeps the phone', async () => {
  await rig.iphone();
  rig.fault({ on: /^DELETE/, status: 500, body: 'oops' });
  await expect(rig.call('cloud_stop')).rejects.toThrow('s1-cafe may still be running and billed');
  expect((await rig.call('cloud_status')).session).toContain('s1-cafe');
  rig.cloud.end(rig.cloud.running[0]);
  expect(await rig.call('cloud_stop')).toEqual(['Session s1-cafe was already gone.']);
});

test('doctor shows the account and the phone, and is silent for someone who never signed in', async () => {
  await rig.iphone();
  expect((await rig.host.cli(['doctor', 'cloud'])).stdout).toMatch(
    /PASS.*owner@example.com.*PASS.*s1-cafe\) has \d+ min left/s,
  );
  await rig.call('cloud_stop');
  await rig.call('cloud_logout');
  rig.cloud.server.requests.length = 0;
  expect((await rig.host.cli(['doctor'])).stdout).not.toContain('Cloud account');
  expect(rig.cloud.server.requests).toEqual([]);
});
