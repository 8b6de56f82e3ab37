import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { pace } from '../../app/phones/cloud/settings.ts';
import { meters } from '../../app/setup/meters.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { describeWith } from '../support/programs.ts';
import { cloudRig } from './rig.ts';

const START = /^POST \/sessions$/;

describeWith(['adb'], 'starting a cloud phone', () => {
  let adb;
  beforeAll(async () => {
    adb = await startAdbSimulator(null);
  });
  afterAll(() => adb.close());
  const rig = cloudRig(() => adb.env);
  const iphone = (args) => rig.call('cloud_start', { phone: 'ios', ...args });

  test('a billed phone needs the owner, who sees the price; the tray then has its time and cost', async () => {
    await expect(rig.call('cloud_start')).rejects.toMatchObject({ data: { reason: 'nobody-attached' } });
    const { prompt, result } = await rig.answered('deny', 'cloud_start', { for: '90s' });
    expect(prompt).toMatchObject({
      kind: 'billing',
      sentence: expect.stringContaining('90 s? It costs $0.05 a minute, up to $0.10'),
    });
    expect([result.name, rig.cloud.seen(START)]).toEqual(['ConsentDenied', []]);

    await rig.answered('once', 'cloud_start');
    expect(rig.cloud.seen(START).map(({ body }) => body)).toEqual([{ timeout_seconds: 900 }]);
    const [meter] = rig.host.services.use(meters).getState().meters;
    expect([meter.endsAt, meter.cost()]).toEqual([rig.cloud.running[0].expires_at * 1000, 'about $0.05']);
    await meter.stop();
    expect([rig.cloud.running, rig.host.services.use(meters).getState().meters]).toEqual([[], []]);
  });

  test('nothing is asked or billed without adb', async () => {
    await rig.restart({ ADB_SERVER_SOCKET: `localfilesystem:${rig.host.home}/none`, PHONE_HARNESS_ADB: '/no/adb' });
    await expect(rig.call('cloud_start')).rejects.toMatchObject({ name: 'SetupError' });
    expect(rig.cloud.sessions).toEqual([]);
  });

  test('starts of one phone, at once or after a restart, make one session', async () => {
    rig.cloud.provisioningPolls = 3;
    const started = await Promise.all([iphone(), iphone({ phone: 'DEVICE-1' }), iphone({ phone: 'iphone' })]);
    expect(rig.host.notices).toContain('… booting, position 2 in the queue');
    expect(rig.host.opened).toEqual([rig.cloud.running[0].watch_url]);
    await rig.restart();
    expect([...started, await iphone()].map(({ reused }) => reused).sort()).toEqual([false, true, true, true]);
    expect(rig.cloud.seen(START)).toHaveLength(1);
  });

  test.each([
    ['a cut connection', { connection: 'cut' }],
    ['a time-out', { connection: 'silent' }],
    ["a gateway's error page", { status: 502, body: '<h1>Bad gateway</h1>' }],
    ['an unreadable success', { status: 200, body: '<h1>Welcome</h1>' }],
  ])('after %s, the session that was made is found', async (_, fault) => {
    if (fault.connection === 'silent') rig.host.services.use(pace).requestMs = 2000;
    rig.fault({ on: START, done: true, ...fault });
    expect((await iphone()).state).toBe('ready');
    expect([rig.cloud.seen(START).length, rig.cloud.sessions.length]).toEqual([1, 1]);
  });

  test('when even the look-up fails, the next start finds the phone and asks nobody to pay twice', async () => {
    rig.fault({ on: START, done: true, connection: 'cut' });
    rig.fault({ on: /requests/, times: 3, connection: 'cut' });
    expect((await rig.answered('once', 'cloud_start')).result.message).toContain('may have started');
    await rig.restart();
    await rig.call('cloud_start', { for: '20' });
    expect([rig.cloud.seen(START).length, rig.cloud.sessions.length]).toEqual([1, 1]);
  });

  test('a start that may still be on its way is repeated under the same key', async () => {
    rig.fault({ on: START, connection: 'cut' });
    await expect(iphone()).rejects.toThrow('may have started');
    await iphone({ for: '5m' });
    const keys = rig.cloud.seen(START).map(({ headers }) => headers['idempotency-key']);
    expect(keys).toEqual([expect.stringMatching(/^[\da-f]{32}$/), keys[0]]);
  });

  test('a caller that gives up leaves the phone in the tray', async () => {
    rig.cloud.provisioningPolls = Number.POSITIVE_INFINITY;
    const session = rig.host.session();
    const starting = session.call('cloud_start', { phone: 'ios' }).catch((error) => error.name);
    await vi.waitFor(() => expect(rig.cloud.sessions).toHaveLength(1), 30_000);
    await session.close();
    expect(await starting).toBe('Cancelled');
    await rig.host.owner.topic('cloud.sessions', ({ sessions }) => sessions[0]?.label === 'iPhone (cloud)');
  });

  test('a phone that never gets ready is given back, and one that fails says why', async () => {
    rig.cloud.provisioningPolls = Number.POSITIVE_INFINITY;
    rig.host.services.use(pace).readyMs = 50;
    await expect(iphone()).rejects.toThrow('was ended, so that it costs no more');
    expect(rig.cloud.running).toEqual([]);
    rig.host.services.use(pace).readyMs = 60_000;
    rig.fault({ on: /^GET \/sessions\/s/, status: 200, body: { id: 's2-cafe', state: 'error', error: 'no capacity' } });
    await expect(iphone()).rejects.toThrow('did not start: no capacity');
    expect((await rig.call('list_phones')).filter(({ id }) => id.startsWith('cloud'))).toEqual([]);
  });

  test('the saved Android is waited for while it saves, and never started twice', async () => {
    rig.host.owner.answerAll('once');
    const saved = () => rig.call('cloud_start', { phone: 'saved android' });
    await saved();
    expect(await rig.call('cloud_stop', { wait: true })).toEqual([
      'Session s1-cafe ended; billing stopped.',
      'The phone is stored.',
    ]);
    rig.fault({
      on: /^GET \/me/,
      times: 3,
      status: 200,
      body: { ...(await rig.call('cloud_whoami')), profile: { id: 'profile-1', state: 'saving' } },
    });
    await saved();
    expect(rig.host.notices.filter((line) => line.includes('still being saved'))).toHaveLength(1);
    rig.cloud.account = { uid: 'as seen from another computer' };
    await expect(saved()).rejects.toThrow('Attach with `--session s2-cafe`');
    expect(rig.cloud.seen(START).map(({ body }) => body.profile_id)).toEqual(['profile-1', 'profile-1']);
  });

  test('an unclear name lists the phones, or is asked about at a terminal', async () => {
    await expect(rig.call('cloud_start', { phone: 'android' })).rejects.toThrow(
      /matches 2 .*Saved Android.*Temporary phone/s,
    );
    await expect(iphone({ for: '5', minutes: 5 })).rejects.toThrow('not both');
    rig.cloud.account = { billing_mode: 'disabled' };
    await rig.host
      .session({ input: async () => 'temporary phone' })
      .call('cloud_start', { phone: 'android', minutes: 2 });
    expect(rig.cloud.seen(START)[0].body).toEqual({ timeout_seconds: 120, platform: 'android', kind: 'emulator' });
  });

  test('each documented refusal has its own message, and is not tried again', async () => {
    const refusals = [
      [400, { error: 'no such phone' }, /no such phone.*Saved Android/s],
      [401, {}, /cloud login/],
      [402, { code: 'insufficient_balance', balance_cents: 3 }, /Not enough credit \(\$0\.03\)/],
      [403, { error: 'out of credit' }, /Not enough credit/],
      [403, { code: 'account_blocked', error: 'credit card fraud' }, /Rentals are blocked/],
      [403, { code: 'beta_access_required' }, /not enabled for phones/],
      [404, { code: 'no_such_organization' }, /organisation does not exist/],
      [409, { code: 'profile_running', session: 's9' }, /--session s9/],
      [409, { code: 'device_unavailable' }, /off its host/],
      [409, { code: 'session_limit', active_session_count: 3, session_limit: 3 }, /limit reached \(3 of 3\)/],
      [409, { available_session_slots: 0 }, /limit reached/],
      [503, { code: 'phones_busy', retry_after_seconds: 45 }, /busy right now. Try again in 45s/],
      [429, '<html>slow down</html>', /HTTP 429.*Try again in 7s/, { 'retry-after': '7' }],
    ];
    for (const [status, body, message, headers] of refusals) {
      rig.fault({ on: START, status, body, headers });
      await expect(iphone()).rejects.toThrow(message);
    }
    expect(rig.cloud.seen(START)).toHaveLength(refusals.length);
  });
});
