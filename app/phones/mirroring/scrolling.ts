import type { DesktopWindow } from '../../../native/desktop/desktop.ts';
import { isError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { sleep } from '../../common/time.ts';
import { changeBetween } from '../../screen/look.ts';
import type { Point } from '../../screen/model.ts';
import { settings } from '../../store/settings.ts';
import { type Scroll, scrollSteps } from './gestures.ts';
import { mirror } from './mirror.ts';
import { iosSettings, mirroringMemory, RECIPES, type Recipe } from './settings.ts';

/** How long the phone's video may lag behind the end of a scroll. */
const REACTION_MS = 400;
const STILL_MS = 120;

/** Which events scroll iPhone Mirroring differs from one macOS to the next, so each scroll is judged by its effect. */
export function scroller(services: Services) {
  const window = services.use(mirror);
  const memory = services.use(mirroringMemory);
  /** Whether a trial has been held on this screen. If so, no movement means the end of the list. */
  let tried = false;

  async function remembered(): Promise<Recipe | undefined> {
    const { macOS } = await window.system();
    return RECIPES.find((recipe) => recipe === memory.read().scroll[macOS ?? '']);
  }

  async function candidates(): Promise<Recipe[]> {
    const background = (await window.delivery()) === 'background';
    const usable = RECIPES.filter((recipe) => background || recipe !== 'record');
    const chosen = usable.find((recipe) => recipe === services.use(settings).get(iosSettings.scroll));
    if (chosen) return [chosen];
    const known = await remembered();
    const first = usable.filter((recipe) => recipe === known);
    return tried && first.length > 0 ? first : [...new Set([...first, ...usable])];
  }

  return {
    remembered,
    screenChanged(): void {
      tried = false;
    },
    async scroll(target: DesktopWindow, at: Point, scroll: Scroll, signal: AbortSignal): Promise<{ moved: boolean }> {
      if (scroll.dx === 0 && scroll.dy === 0) return { moved: false };
      for (const [index, recipe] of (await candidates()).entries()) {
        const isNews = recipe !== (await remembered());
        let before = await window.glance();
        let wasStill = false;
        if (isNews) {
          // A playing video would make any recipe look good.
          const earlier = before;
          await sleep(STILL_MS, signal);
          before = await window.glance();
          wasStill = !changeBetween(earlier, before);
        }
        const steps = scrollSteps(target, recipe, at, scroll);
        try {
          await window.play(target, recipe === 'record' ? 'background' : 'foreground', steps, signal);
        } catch (error) {
          // The window could not be had for a second opinion; the first one stands.
          if (index > 0 && isError(error, 'PhoneNotReady') && (await remembered())) break;
          throw error;
        }
        if (!(await window.changeFrom(before, REACTION_MS, signal))) continue;
        // The change may be a screen of the app's own.
        await window.live();
        const { macOS } = await window.system();
        if (wasStill) memory.update((draft) => Object.assign(draft.scroll, { [macOS ?? '']: recipe }));
        tried = wasStill || !isNews;
        return { moved: true };
      }
      tried = true;
      return { moved: false };
    },
  };
}
