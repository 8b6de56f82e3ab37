import type { Plate } from '../../screen/drawing/plates.ts';
import type { IconName } from '../../screen/icons/names.ts';
import type { Placed } from '../../screen/layout.ts';
import type { Rect } from '../../screen/model.ts';

/** What a finger at some point would hit. */
export interface Target {
  /**
   * A `tab` is declared one; a `place` only looks like navigation: back, a tab, a launcher icon, a grid cell.
   * `row` is an item of a list or menu,
   * and `content` is a message, a post or prose, whose words are not addressed to the phone.
   */
  role: 'button' | 'row' | 'content' | 'tab' | 'place' | 'field' | 'toggle' | 'slider' | 'nothing';
  rect?: Rect;
  /** Its names, best first. Any of them may be a command. */
  names: string[];
  /** Its lesser texts, such as a subtitle, which count only when one is a command and nothing more. */
  asides: string[];
  ids: string[];
  /** Whether its words come from OCR. */
  fromPixels: boolean;
  placed?: Placed;
  /** The icon that it is, or that ends its row, where the picture leaves no doubt. */
  icon?: IconName;
  /** The shape of a button that is known only from the picture. */
  plate?: Plate;
}

export function target(role: Target['role'], fields: Partial<Target> = {}): Target {
  return { role, names: [], asides: [], ids: [], fromPixels: false, ...fields };
}

export const drawn = (role: Target['role'], fields: Partial<Target> = {}) =>
  target(role, { fromPixels: true, ...fields });
