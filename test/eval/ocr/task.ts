import { DemoDevice } from '../../../app/phones/demo/device.ts';
import { touch } from '../../demo/by-hand.ts';

/** One PNG after each step of a task on the demo phone. No two in a row are the same. */
export async function recordTask(): Promise<Buffer[]> {
  const device = new DemoDevice({ animationMs: 0, blink: false });
  const tap = (label) => () => touch(device, label);
  const type = (text) => () => device.type(text);
  const scroll = () => device.scroll(540, 1200, 0, -960);
  const home = () => device.key('home');
  const steps = [
    ...[home, tap('Contacts'), scroll, scroll, scroll, tap('Search'), type('Sam'), type(' R'), tap('Sam Rivera')],
    ...[home, tap('Messages'), tap('Sam'), tap('Message'), type('On my way'), type(', ten minutes'), tap('Send')],
    ...[() => device.key('back'), home, tap('Settings'), scroll],
  ];
  const files = [];
  for (const step of steps) {
    step();
    const file = await (await device.render()).png();
    if (!files.at(-1)?.equals(file)) files.push(file);
  }
  return files;
}
