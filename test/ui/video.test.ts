import { expect, onTestFinished, test, vi } from 'vitest';
import { phones } from '../../app/phones/phones.ts';
import { pointOf } from '../demo/by-hand.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { SimulatedReader } from '../simulators/reader/reader.ts';
import { provideServerFile, SimulatedScrcpy } from '../simulators/scrcpy/scrcpy.ts';
import { describeApp, eventually, onPage } from './suite.ts';

const GRID = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((x) => [0.1, 0.3, 0.5, 0.7, 0.9].map((y) => [x, y]));

/** Whether the canvas has the colours of the phone's own screen at four in five of some points. */
async function shows(page, device) {
  const { width, height, rgba } = await device.render(0.5);
  const pixels = rgba();
  const drawn = await page
    .locator('canvas')
    .evaluate(
      (canvas, grid) =>
        grid.map(([x, y]) => [...canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.height, 1, 1).data]),
      GRID,
    );
  const alike = GRID.filter(([x, y], index) => {
    const start = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
    return [0, 1, 2].every((channel) => Math.abs(pixels[start + channel] - drawn[index][channel]) < 32);
  });
  return alike.length >= GRID.length * 0.8;
}

const sizeOf = (page) => page.locator('canvas').evaluate(({ width, height }) => [width, height]);

describeApp('H.264 in the live view', ['adb', 'ffmpeg'], (open) => {
  async function watch(initScript = () => {}) {
    const adb = await startAdbSimulator();
    onTestFinished(() => adb.close());
    new SimulatedReader(adb.phone);
    const scrcpy = new SimulatedScrcpy(adb.phone);
    let capture;
    const app = await open({
      env: adb.env,
      route: 'live',
      async beforeLoad(page, host) {
        provideServerFile(host);
        capture = vi.spyOn(await host.services.use(phones).open({}, host.services.closing), 'capture');
        await page.addInitScript(initScript);
      },
    });
    return { ...app, adb, device: adb.phone.device, scrcpy, capture };
  }

  test('plays, survives a rotation, and ends when the person looks away', async () => {
    const { page, device, scrcpy, capture, go } = await watch();
    await eventually(() => sizeOf(page)).toEqual([576, 1280]);
    await eventually(() => shows(page, device)).toBe(true);
    device.launch('Messages');
    device.rotate('landscape_left');
    await eventually(() => sizeOf(page)).toEqual([1280, 576]);
    await eventually(() => shows(page, device)).toBe(true);
    await page.mouse.click(...(await onPage(page, device, pointOf(device, 'Sam'))));
    await eventually(() => device.page).toBe('conversation');
    expect(capture).not.toHaveBeenCalled();
    await go('activity');
    await eventually(() => scrcpy.running).toBe(0);
  });

  test('says when the phone is unplugged, shows no other in its place, and comes back with it', async () => {
    const { page, adb, device, heading } = await watch();
    await eventually(() => shows(page, device)).toBe(true);
    await adb.unplug();
    await heading('The phone cannot be seen');
    expect(await page.getByRole('textbox', { name: 'Phone screen' }).count()).toBe(0);
    expect(await page.getByRole('combobox', { name: 'Phone' }).inputValue()).toMatch(/^android:/);
    device.launch('Photos');
    await adb.plug();
    await eventually(() => shows(page, device)).toBe(true);
  });

  test('gives way to stills in a browser that cannot decode it', async () => {
    const { page, device, scrcpy, capture } = await watch(() => {
      const { configure } = VideoDecoder.prototype;
      VideoDecoder.prototype.configure = function (config) {
        configure.call(this, { ...config, codec: 'none' });
      };
    });
    await eventually(() => shows(page, device)).toBe(true);
    expect(scrcpy.started).toHaveLength(1);
    expect(capture).toHaveBeenCalled();
    await eventually(() => scrcpy.running).toBe(0);
  });
});
