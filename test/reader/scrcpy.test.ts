import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { h264ParseConfiguration } from '@yume-chan/scrcpy';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readerChecks, readerCommands } from '../../app/phones/android/reader/checks.ts';
import { settings } from '../../app/store/settings.ts';
import { provideServerFile } from '../simulators/scrcpy/scrcpy.ts';
import { describeWith } from '../support/programs.ts';
import { readerRig, signal } from './rig.ts';

const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

describeWith(['adb', 'ffmpeg'], 'scrcpy', () => {
  const rig = readerRig();
  const firstPacket = (abort = signal) => rig.phone.video(abort)[Symbol.asyncIterator]().next();
  const nothingLeft = () =>
    until(() => expect([rig.scrcpy.running, rig.sim.files.size, rig.sim.sockets.size]).toEqual([0, 0, 0]));
  beforeEach(() => provideServerFile(rig.host));
  afterEach(() => vi.unstubAllGlobals());

  test('streams H.264 that decodes to the screen, through a turn, and ends with its viewer', async () => {
    const runs = [];
    for await (const packet of rig.phone.video(signal)) {
      if (packet.type === 'h264-config') runs.push([]);
      if (runs.at(-1).push(packet) < 4) continue;
      if (runs.length === 2) break;
      rig.device.rotate('landscape_left');
    }
    const sizes = runs.map(([config]) => h264ParseConfiguration(config.data));
    expect(sizes.map(({ croppedWidth, croppedHeight }) => [croppedWidth, croppedHeight])).toEqual([
      [576, 1280],
      [1280, 576],
    ]);
    expect(runs[1].map(({ keyframe }) => keyframe)).toEqual([undefined, true, false, false]);

    const input = Buffer.concat(runs[1].map(({ data }) => data));
    const decode = '-v error -f h264 -i - -frames:v 1 -f rawvideo -pix_fmt rgba -'.split(' ');
    const decoded = execFileSync('ffmpeg', decode, { input, maxBuffer: 2 ** 24 });
    const screen = await (await rig.device.render(1280 / 2400)).rgba();
    expect(decoded.reduce((sum, value, at) => sum + Math.abs(value - screen[at]), 0) / screen.length).toBeLessThan(4);
    expect(rig.scrcpy.started).toMatchObject([{ max_fps: '30', control: 'false', power_on: 'false' }]);
    await nothingLeft();
  });

  test('an abort ends the stream quietly, and an unplug with an error', async () => {
    const viewer = new AbortController();
    for await (const _ of rig.phone.video(viewer.signal)) viewer.abort();
    await nothingLeft();
    const watch = async () => {
      for await (const _ of rig.phone.video(signal)) rig.sim.cut();
    };
    await expect(watch()).rejects.toMatchObject({ name: 'PhoneError' });
    await nothingLeft();
  });

  test("the server's own complaint is passed on", async () => {
    rig.scrcpy.faults = { noEncoder: true };
    await expect(firstPacket()).rejects.toThrow('Could not create default video encoder');
    rig.scrcpy.faults = { version: '4.1' };
    await expect(firstPacket()).rejects.toThrow('The server version (4.1) does not match');
  });

  test('the clipboard is read and written exactly, by a server that then ends', async () => {
    expect(await rig.act('getClipboard')).toBe('');
    rig.sim.faults.packetBytes = 3;
    await rig.act('setClipboard', { text: '微信 🙂\n"x"' });
    expect(rig.device.clipboard).toBe('微信 🙂\n"x"');
    rig.sim.faults = {};
    rig.device.clipboard = 'é'.repeat(100_000);
    expect(await rig.act('getClipboard')).toBe(rig.device.clipboard);
    expect(rig.device.log).toEqual([]);
    await nothingLeft();
  });

  test('a clipboard that does not take the text, or too much text, is an error', async () => {
    rig.device.clipboard = 'old';
    rig.scrcpy.faults.clipboardReadOnly = true;
    await expect(rig.act('setClipboard', { text: 'new' })).rejects.toThrow('did not take the text');
    await expect(rig.act('setClipboard', { text: 'x'.repeat(262_131) })).rejects.toMatchObject({
      name: 'LimitExceeded',
    });
  });

  test('a file that the owner has not approved, or that is not the release, never reaches the phone', async () => {
    const { services } = rig.host;
    services.use(settings).set('android.scrcpy_server', process.execPath);
    const refusal = rig.host.owner.answer('deny');
    await expect(firstPacket()).rejects.toMatchObject({ name: 'ConsentDenied' });
    expect((await refusal).sentence).toContain('android.scrcpy_server');
    services.use(settings).set('android.scrcpy_server', undefined);
    await expect(rig.act('getClipboard')).rejects.toMatchObject({ name: 'Unsupported' });

    mkdirSync(services.paths.cache, { recursive: true });
    vi.stubGlobal('fetch', async () => new Response('not the release'));
    const download = readerCommands(services)[readerChecks(services)[1].fix.command];
    await expect(download.run({}, { signal })).rejects.toThrow('is not the published scrcpy-server');
    expect(readdirSync(services.paths.cache)).toEqual([]);
    writeFileSync(join(services.paths.cache, 'scrcpy-server-v3.3.4'), 'changed since');
    await expect(firstPacket()).rejects.toThrow('is not the published scrcpy-server');
    expect(rig.sim.services).not.toContain('sync:');
  });
});
