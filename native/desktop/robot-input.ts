import type * as Robot from '@jitsi/robotjs';
import { HarnessError } from '../../app/common/errors.ts';
import type { InputEvent } from './desktop.ts';

type Hands = Pick<typeof Robot, 'moveMouse' | 'dragMouse' | 'mouseToggle' | 'scrollMouse' | 'keyToggle'>;

const ROBOT_NAMES: Record<string, string> = { cmd: 'command', ctrl: 'control' };
const robotName = (key: string) => ROBOT_NAMES[key] ?? key;

export async function loadRobot(): Promise<typeof Robot> {
  const { default: robot } = await import('@jitsi/robotjs');
  // Its own pauses block the process; a gesture brings its own.
  robot.setMouseDelay(0);
  robot.setKeyboardDelay(0);
  return robot;
}

/** Posts to whatever is in front. Buttons and the wheel act under the real pointer. */
export function postByRobot(robot: Hands, event: Exclude<InputEvent, { type: 'trackpad' }>): void {
  if (event.type === 'keys-begin') return;
  if (event.type === 'key') {
    robot.keyToggle(robotName(event.key), event.down ? 'down' : 'up', event.held.map(robotName));
    return;
  }
  const [x, y] = [Math.round(event.x), Math.round(event.y)];
  if (event.type === 'move') robot.moveMouse(x, y);
  else if (event.type === 'drag') robot.dragMouse(x, y);
  else if (event.type === 'wheel') robot.scrollMouse(event.dx, event.dy);
  else if (event.type === 'up') robot.mouseToggle('up');
  else if (x >= 0 && y >= 0) robot.mouseToggle('down');
  else {
    // robotjs keeps the pointer's position unsigned, so it would click somewhere else.
    throw new HarnessError(
      'PhoneNotReady',
      'Foreground input cannot reach a display left of or above the main one. Move iPhone Mirroring to the main display.',
    );
  }
}
