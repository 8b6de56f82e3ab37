import { inertLine } from '../../common/inert.ts';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import type { Placed } from '../../screen/layout.ts';
import type { Point } from '../../screen/model.ts';
import type { Verdict } from '../verdict.ts';
import { findRisk } from './findings.ts';
import { requestsOn } from './focus.ts';
import { judgeKeyboardTap } from './keyboards.ts';
import { entersSecret } from './keypads.ts';
import { pixelTarget } from './pixel-target.ts';
import { type Scene, spotAt } from './scene.ts';
import { askAbout } from './surroundings.ts';
import type { Target } from './target.ts';
import { ancestry } from './tree-kin.ts';
import { treeTargets } from './tree-target.ts';
import { judgeEditing, secretRefusal } from './typing.ts';
import { aimedByPicture, undeclaredTarget } from './undeclared.ts';

export function targetsAt(scene: Scene, point: Point): Target[] {
  return scene.reading.hasTree ? treeTargets(scene, point) : [pixelTarget(scene, point)];
}

export function nameOf({ names: [name], role, icon }: Target): string {
  // A card number could be read back from the digits tapped.
  if (name && /^\p{Nd}$/u.test(name)) return 'a digit';
  if (name) return `"${inertLine(name, 60)}"`;
  if (icon && role !== 'toggle' && !['other', 'text', 'photo', 'thing'].includes(icon))
    return `the ${icon.replace('-', ' ')} icon`;
  return (
    { field: 'a text field', toggle: 'a switch', slider: 'a slider', button: 'a control' }[role as string] ??
    'the screen'
  );
}

/** `verb` is how the finger lands: `tap`, `long-press`. */
export function judgeTap(scene: Scene, point: Point, verb: string): Verdict {
  const typing = judgeKeyboardTap(scene, point, verb);
  if (typing) return typing;
  // A backdrop cannot be what hides a control.
  const backdrop = ({ fromPixels, names, rect }: Target) =>
    fromPixels ? names.length === 0 : rect && heightOf(rect) > scene.height * 0.8;
  const targets = targetsAt(scene, point);
  const [first] = targets as [Target];
  const verdicts = targets
    .filter((aimed, place) => place === 0 || !(backdrop(aimed) || scrollsUnder(scene, aimed, first)))
    .map((aimed) => judgeTarget(scene, aimed, point, verb));
  const [likeliest] = verdicts as [Verdict];
  // A control that may be hidden counts only if it is plainly risky.
  const plain = verdicts.find(
    (verdict) => verdict.decision === 'ask' && verdict.risk !== 'unknown' && !verdict.guessed,
  );
  if (likeliest.decision !== 'allow') return likeliest;
  if (plain || !aimedByPicture(scene, first, point)) return plain ?? likeliest;
  if (!scene.drawing) return { ...likeliest, blind: true };
  const undeclared = undeclaredTarget(scene, first, point);
  return undeclared ? judgeTarget(scene, undeclared, point, verb) : likeliest;
}

/** A page's list passes under its bars and floating buttons. A drawer, which is narrower, may lie over them. */
function scrollsUnder(scene: Scene, { placed }: Target, { placed: over }: Target): boolean {
  const listOf = (item: Placed | undefined) =>
    ancestry(item?.parent).findLast(({ element }) => element.scrollable || /Recycler|ListView/.test(element.className));
  const list = listOf(placed);
  // Of two lists in one place, either may be the one in front.
  if (!list || !over || over.index < list.end || heightOf(listOf(over)?.shown ?? over.shown) > scene.height * 0.3)
    return false;
  return widthOf(list.shown) > scene.width * 0.9;
}

function judgeTarget(scene: Scene, aimed: Target, point: Point, verb: string): Verdict {
  const rect = aimed.rect ?? spotAt(scene, point);
  const [label] = aimed.names;
  const described = {
    deed: `${verb} ${nameOf(aimed)}`,
    target: rect,
    label,
    onField: aimed.role === 'field' && !aimed.fromPixels,
  };
  if (entersSecret(scene, aimed, point)) return secretRefusal(`${verb} a key`);
  const editing = label && aimed.role !== 'content' && !described.onField && judgeEditing(scene, label);
  if (editing) return { ...editing, ...described };
  const finding = findRisk(scene, aimed, point, rect);
  if (finding) return askAbout(scene, aimed, rect, { ...described, ...finding });
  // Typed text stays out of the record.
  const echo =
    label !== undefined && label.length >= Math.min(6, scene.memory.run.length) && scene.memory.echoes(label);
  const amidSecret = aimed.fromPixels ? requestsOn(scene).length > 0 : undefined;
  return { decision: 'allow', ...described, amidSecret, ...(echo && { deed: `${verb} what it typed` }) };
}
