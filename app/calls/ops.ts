import { HarnessError } from '../common/errors.ts';
import type { ActionType } from '../phones/actions.ts';
import type { PhoneEyes } from '../phones/phone.ts';

/** Each action's name in `send`, `supports` and error messages. */
export const opOfAction: Record<ActionType, string> = {
  tap: 'input.tap',
  doubleTap: 'input.double_tap',
  longPress: 'input.press',
  drag: 'input.drag',
  scroll: 'input.scroll',
  pinch: 'input.pinch',
  key: 'input.keys',
  text: 'input.text',
  clear: 'input.clear',
  home: 'nav.home',
  back: 'nav.back',
  recents: 'nav.recents',
  launch: 'apps.launch',
  openUrl: 'url.open',
  openSettings: 'settings.open',
  shell: 'raw',
  getClipboard: 'clipboard.get',
  setClipboard: 'clipboard.set',
  pushFile: 'file.push',
  wake: 'device.wake',
  rotate: 'device.rotate',
  resetInput: 'input.reset',
};

export function unsupported(phone: PhoneEyes, op: string): HarnessError {
  return new HarnessError('Unsupported', `${phone.info.backend} cannot '${op}'`, {
    suggestions: ['ops() lists what this phone can do.'],
  });
}
