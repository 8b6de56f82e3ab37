import type { PhoneHandle } from '../../calls/call.ts';
import { isError } from '../../common/errors.ts';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import type { Placed } from '../../screen/layout.ts';
import { quoted } from '../../screen/match.ts';
import type { Reading } from '../../screen/model.ts';
import { type Control, shareOf, shortId } from '../controls.ts';
import type { Finding } from './result.ts';

/** The smallest touch target that the platform's guidelines allow, and how many of the phone's units make one of theirs. */
export interface Guideline {
  least: number;
  unit: string;
  density: number;
}

/** For a phone that does not give its density. Most are this wide or narrower, so the estimate errs towards no finding. */
const USUAL_WIDTH = { android: 412, ios: 440 };

export async function guidelineFor(phone: PhoneHandle, { bounds }: Reading): Promise<Guideline> {
  const { os } = phone.eyes.info;
  const estimate = Math.max(1, Math.min(bounds.w, bounds.h) / USUAL_WIDTH[os]);
  if (os === 'ios') return { least: 44, unit: 'pt', density: estimate < 2.5 ? 1 : estimate };
  const said = await phone
    .act({ type: 'shell', command: 'wm density', timeoutMs: 10_000 }, { neverAsk: true })
    .catch((error) => {
      if (!isError(error, 'Unsupported', 'ConsentDenied')) throw error;
    });
  // An override follows the physical density.
  const dpi = Number(said?.stdout.toString().match(/\d+/g)?.at(-1));
  return { least: 48, unit: 'dp', density: dpi > 0 ? dpi / 160 : estimate };
}

/** A control at the edge of a list may only be cut off there. */
function cutOff({ shown, parent }: Placed, axis: 'x' | 'y'): boolean {
  const edges = axis === 'x' ? (['left', 'right'] as const) : (['top', 'bottom'] as const);
  for (let at = parent; at; at = at.parent) {
    const { element, shown: list } = at;
    if (element.scrollable && edges.some((edge) => Math.abs(list[edge] - shown[edge]) < 1)) return true;
  }
  return false;
}

export function controlName({ label, id, role }: Control): string {
  return label || shortId(id) || `unlabelled ${role}`;
}

/** What is wrong with one control. */
export function faultsOf(
  control: Control,
  reading: Reading,
  { least, unit, density }: Guideline,
): Omit<Finding, 'screen'>[] {
  const { placed, label, id, role, kind } = control;
  const { shown, element } = placed;
  const from = shareOf(reading.bounds, { x: shown.left, y: shown.top });
  const to = shareOf(reading.bounds, { x: shown.right, y: shown.bottom });
  const rect = { left: from.x, top: from.y, right: to.x, bottom: to.y };
  const [w, h] = [Math.round(widthOf(shown) / density), Math.round(heightOf(shown) / density)];
  const faults: Omit<Finding, 'screen'>[] = [];
  // A row that has scrolled half away can have lost its label with it, and some phones give a field's hint as its text.
  const wrapsOthers = reading.elements.slice(placed.index + 1, placed.end).some((inner) => inner.text || inner.desc);
  if (!label && !wrapsOthers && !(kind === 'field' && element.text) && !(cutOff(placed, 'y') && !/Button/.test(role))) {
    const detail = `This ${role || 'control'}${id ? ` (${shortId(id)})` : ''} has no text or description for a screen reader.`;
    faults.push({ kind: 'unlabelled', detail, rect });
  }
  if ((w < least && !cutOff(placed, 'x')) || (h < least && !cutOff(placed, 'y'))) {
    const detail = `${quoted(controlName(control))} is about ${w} × ${h} ${unit}, under the ${least} ${unit} that a finger needs.`;
    faults.push({ kind: 'small-target', detail, rect });
  }
  return faults;
}
