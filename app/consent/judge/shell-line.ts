import { inertLine } from '../../common/inert.ts';
import type { Action } from '../../phones/actions.ts';
import { holdsMask } from '../../screen/masking.ts';
import { type Ask, gravest, type Risk, type Verdict } from '../verdict.ts';
import { partsOf, typing, withoutReads } from './shell.ts';
import type { Sight } from './sight.ts';

type Judge = (action: Action, sight: Sight) => Promise<Verdict>;

/** What is typed stays out of the record, by the shell as by any other route. Only the prompt shows such a command. */
const MAY_HOLD_SECRET =
  /\binput\b|broadcast|locksettings|-network|clipboard|service call| --?es? |:\/\/|pass|\bpin\b|token/i;

const scrolls = (part: Action | string) => typeof part !== 'string' && part.type === 'drag';

/** The verdicts on a line's actions, and the risks of its other commands. */
async function judgeParts(parts: ReturnType<typeof partsOf>, sight: Sight, judge: Judge) {
  const verdicts: Verdict[] = [];
  const risks: Risk[] = [];
  for (const [place, part] of parts.entries()) {
    if (typeof part === 'string') {
      if (part !== 'read' && part !== 'dump') risks.push(part);
      continue;
    }
    const samePage = scrolls(part) && withoutReads(parts.slice(0, place)).every(scrolls);
    const lastSeen = samePage
      ? (sight.lastSeen ?? (place > 0 ? (await sight.scene())?.reading : undefined))
      : undefined;
    let looked = false;
    const scene = () => {
      looked = true;
      return sight.scene();
    };
    verdicts.push(await judge(part, { ...sight, scene, lastSeen }));
    // Whatever came before it has changed the screen, or has given it time to change.
    if (looked && place > 0) risks.push('shell');
    if (looked && place > 0 && part.type !== 'tap' && part.type !== 'drag')
      verdicts.push(await judge(typing('\t?'), sight));
  }
  return { verdicts, risks };
}

function deedOf(command: string): string {
  const [program = '', verb = ''] = command.trim().split(/[^\w/.-]+/, 2);
  return `run \`${inertLine(MAY_HOLD_SECRET.test(command) ? `${program} ${verb} …` : command, 200)}\``;
}

/** A shell line counts as all its commands. */
export async function judgeShell(sight: Sight, command: string, judge: Judge): Promise<Verdict> {
  const parts = partsOf(command);
  if (
    parts.includes('dump') &&
    (await sight.scene())?.fields.some(({ password, text }) => password && holdsMask(text))
  ) {
    const because = 'A dump would show what is in a password or code field. Read the screen with ui() or observe().';
    return { decision: 'refuse', deed: 'dump the screen', because };
  }
  const { verdicts, risks } = await judgeParts(parts, sight, judge);
  const refused = verdicts.find((verdict) => verdict.decision === 'refuse');
  if (refused) return refused;
  const [only] = verdicts.length === 1 && risks.length === 0 ? verdicts : [];
  if (only) return only.decision === 'ask' ? { ...only, detail: command } : only;
  const asks = verdicts.filter((verdict): verdict is Ask => verdict.decision === 'ask');
  const chained = asks.length > 1 || (risks.length > 0 && withoutReads(parts).length > 1);
  const kinds = new Set<Risk>([...risks, ...asks.map((ask) => ask.risk), ...(chained ? (['shell'] as const) : [])]);
  const risk = gravest([...kinds]);
  if (!risk) return { decision: 'allow', deed: deedOf(command) };
  // Only the first command meets the screen that was read, so a later one's draft or price may not be the real one.
  const [first] = verdicts;
  const seen = first?.decision === 'ask' && typeof parts[0] !== 'string' ? first : {};
  const blind = verdicts.length > 0 && risks.includes('shell');
  return {
    ...seen,
    decision: 'ask',
    risk,
    also: [...kinds].filter((kind) => kind !== risk),
    deed: deedOf(command),
    detail: command,
    ...(blind && { because: 'it may act on a screen that Phone Harness has not seen' }),
  };
}
