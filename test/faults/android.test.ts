import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { SimulatedReader } from '../simulators/reader/reader.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, realHome } from './rig.ts';

const STOCK = { PHONE_HARNESS_ANDROID_READER: 'false' };
const box = (top) =>
  `bounds="[0,${top}][100,${top + 1}]" text="Row ${top}" clickable="true" package="com.android.launcher3"`;

describeWith(['adb'], 'through the command, on an Android', () => {
  let adb;
  beforeAll(async () => {
    adb = await startAdbSimulator(null);
  });
  afterEach(() => adb.clear());
  afterAll(() => adb.close());

  test.each([
    ['an unplug', (phone) => adb.unplug(phone)],
    [
      'a restart of the adb server',
      async (phone) => {
        await adb.server.stop();
        phone.cut();
        await adb.server.start();
      },
    ],
  ])('%s in mid-gesture fails the script, which says what may have happened', async (_name, interrupt) => {
    const phone = await adb.add();
    new SimulatedReader(phone);
    const home = realHome(adb.env);
    const running = home.script('await openApp("Contacts"); await drag(500, 1600, 500, 800, 60); await home();');
    await eventually(() => phone.device.fingersDown).toBe(1);
    await interrupt(phone);
    const { code, stderr } = await running;
    expect(stderr).toMatch(/^DeviceDisconnectedError: [\s\S]*- Open Contacts\n.*input.drag .*may or may not.*\n$/);
    expect(code).toBe(1);
    await eventually(() => phone.device.fingersDown).toBe(0);
    await adb.plug(phone);
    expect((await home.script('print(await currentApp())')).stdout).toBe('com.android.contacts\n');
    expect(phone.device.fingersDown).toBe(0);
  });

  test('a reader that hangs in a tap is named, the tap is not sent again, and the next command works', async () => {
    const phone = await adb.add();
    const reader = new SimulatedReader(phone);
    const home = realHome({ ...adb.env, PHONE_HARNESS_ANDROID_READER_TIMEOUT: '5' });
    await home.cli('observe');
    reader.faults.at = { op: 'touch', does: 'hang' };
    expect(await home.cli('tap Settings')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^phone-harness: .*reader.*may or may not have happened.*\n$/),
    });
    expect((await home.cli('press home')).code).toBe(0);
    expect([phone.device.log.filter(({ type }) => type === 'tap').length, phone.device.fingersDown]).toEqual([1, 0]);
  });

  /** Runs a script while `program` answers with `output`, and another once it is itself again. */
  async function whileAnswering(program, output, source) {
    const phone = await adb.add();
    const home = realHome({ ...adb.env, ...STOCK });
    const real = phone.programs.get(program);
    phone.programs.set(program, async ({ args, tty, out }) => {
      const path = args.find((arg) => arg.startsWith('/'));
      if (path === '/dev/tty') tty(output);
      else if (path) phone.files.set(path, Buffer.from(output));
      else out(output);
    });
    const result = await home.script(source);
    phone.programs.set(program, real);
    expect((await home.script('await home(); print((await findNodes("Settings")).length > 0)')).stdout).toBe('true\n');
    return result;
  }

  const dump = (nodes) => `<?xml version='1.0'?><hierarchy rotation="0">${nodes}</hierarchy>`;
  const nested = (depth) => dump(`<node ${box(0)}>`.repeat(depth) + '</node>'.repeat(depth));
  const rows = (count) =>
    dump(`<node ${box(0)}>${Array.from({ length: count }, (_, n) => `<node ${box(n % 2400)}/>`).join('')}</node>`);

  test.each([
    [/nested more than 1000 deep/, () => nested(5000)],
    [/more than 50000 nodes/, () => rows(50_001)],
  ])('a tree is refused: %s', async (message, xml) => {
    const { code, stderr } = await whileAnswering('uiautomator', xml(), 'await ui()');
    expect(stderr).toMatch(message);
    expect(code).toBe(1);
  });

  test.each([
    ['deep', () => nested(990)],
    ['large', () => rows(49_000)],
  ])('a tree as %s as the limits allow can be observed and judged', async (_name, xml) => {
    const source = 'print((await observe()).compact_dom.includes("Row 0")); await scroll();';
    expect(await whileAnswering('uiautomator', xml(), source)).toMatchObject({ stdout: 'true\n', stderr: '' });
  });

  test('an oversized screenshot is refused', async () => {
    const create = { width: 8000, height: 8000, channels: 3, background: 'white' };
    const png = await sharp({ create }).png({ compressionLevel: 1 }).toBuffer();
    const { code, stderr } = await whileAnswering('screencap', png, 'await ocrPixels()');
    expect(stderr).toMatch(/^LimitExceeded: The screenshot is 8000x8000/);
    expect(code).toBe(1);
  });
});
