import type { DemoDevice } from '../../app/phones/demo/device.ts';
import { centreOf, labelOf } from '../../app/screen/model.ts';

export function labels(device: DemoDevice): string[] {
  return device.elements().map(labelOf).filter(Boolean);
}

/** The centre of the first element whose label holds `query`, in any case. */
export function pointOf(device: DemoDevice, query: string) {
  const found = device.elements().find((item) => labelOf(item).toLowerCase().includes(query.toLowerCase()));
  if (!found) throw new Error(`"${query}" is not among ${labels(device).join(' | ')}`);
  return centreOf(found.rect);
}

/** Taps each label in turn on the device itself, as a person holding it would. */
export function touch(device: DemoDevice, ...queries: string[]): void {
  for (const query of queries) {
    const { x, y } = pointOf(device, query);
    device.tap(x, y);
  }
}

/** Leaves a demo phone with only its pixels to be read by, as a mirrored phone has. Call it before the first read. */
export function blind(phone): void {
  for (const sense of ['tree', 'revision', 'onChange', 'currentApp']) delete phone[sense];
}
