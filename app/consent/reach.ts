import type { Action } from '../phones/actions.ts';
import type { Reading } from '../screen/model.ts';
import { type AppNames, appsInView, appsNamedBy, blockNotice, blockOf, landsInFront } from './blocked-apps.ts';
import type { ActionRequest } from './gate.ts';
import { partsOf, withoutReads } from './judge/shell.ts';

/** What an action may touch or show. */
export interface Reach {
  /** The actions that it comes to: itself, or those of its shell line. Undefined stands for an unknown command. */
  effects: (Action | undefined)[];
  /** A command that only reads may still print what is on the screen. */
  reads: boolean;
  /** Whether it dumps or pictures a screen that its own earlier commands have brought up. */
  readsUnseen: boolean;
}

export function reachOf(action: Action): Reach {
  const parts = action.type === 'shell' ? partsOf(action.command) : [action];
  const acts = withoutReads(parts);
  const afterFirst = acts[0] === undefined ? [] : parts.slice(parts.indexOf(acts[0]));
  const shows = action.type === 'shell' && /uiautomator|screencap|dumpsys/.test(action.command);
  return {
    effects: acts.map((part) => (typeof part === 'string' ? undefined : part)),
    reads: acts.length < parts.length,
    readsUnseen: shows && afterFirst.length > acts.length,
  };
}

export async function nameOfApp({ phone, signal }: ActionRequest, app: string | null | undefined) {
  if (!app) return undefined;
  return /launcher|springboard/i.test(app) ? 'the home screen' : ((await phone.appLabel?.(app, signal)) ?? app);
}

/** What to tell the agent, if an action may reach an app that the owner has blocked. */
export async function whyBlocked(
  blocked: string[],
  request: ActionRequest,
  { effects, reads, readsUnseen }: Reach,
  seen: { app?: string; label?: string; reading?: Reading },
): Promise<string | undefined> {
  if (blocked.length === 0) return undefined;
  const { action, phone, screen, signal } = request;
  const names: AppNames = [action, ...effects].flatMap((effect) => (effect ? appsNamedBy(effect) : []));
  if (reads || effects.some((effect) => !effect || landsInFront(effect))) {
    const front = seen.app ?? (await phone.currentApp?.(signal)) ?? phone.likelyApp?.();
    // The label may be a blocked app's icon.
    names.push(front, await nameOfApp(request, front), seen.label);
    names.push(...(await appsInView(phone, screen, signal, seen.reading)));
  }
  for (const effect of effects) if (effect?.type === 'launch') names.push(await nameOfApp(request, effect.app));
  const block = blockOf(blocked, names);
  if (block) return blockNotice(block);
  const apart = 'The owner has blocked some apps, so a line may not open a page and then read. Run the two apart.';
  return readsUnseen ? apart : undefined;
}
