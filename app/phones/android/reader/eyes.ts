import { isError } from '../../../common/errors.ts';
import { frameFromEncoded } from '../../../screen/frame.ts';
import type { Tree } from '../../../screen/model.ts';
import type { Phone, PhoneEyes } from '../../phone.ts';
import { lockedError } from '../eyes.ts';
import type { AdbLink } from '../link.ts';
import type { Supervisor } from './supervisor.ts';
import { boundsOf, lacksWebPage, treeOf } from './trees.ts';

/** This many screens in a row that only a stock dump could read, and the reader is dropped. */
const MAX_MISSES = 3;
/** A page that is merely loading has nodes by then. */
const WEB_PAGE_MS = 2000;

type Eyes = Pick<PhoneEyes, 'state' | 'bounds' | 'ensure' | 'locked' | 'capture' | 'tree' | 'currentApp'>;

/** Reads through the reader, and through the stock phone when that gives nothing. */
export function readerEyes(stock: Phone, link: AdbLink, supervisor: Supervisor, inUse: () => boolean): Eyes {
  let misses = 0;
  let blankPage: { since: number; restarted: boolean } | undefined;

  /** A window that is only watching does not take the phone's one automation connection. */
  const readerFor = async (signal: AbortSignal) => (inUse() ? supervisor.start(signal) : supervisor.running);

  /** The pushed state of a lit phone. A dark one is the stock phone's to wake. */
  function lit() {
    const state = supervisor.running?.state;
    return state?.awake ? state : undefined;
  }

  async function readTree(signal: AbortSignal): Promise<Tree> {
    const reader = await supervisor.start(signal);
    const reply = await reader?.ask({ op: 'tree' }, signal);
    if (reader && !reply && (await reader.ended).kind === 'idle') return readTree(signal);
    if (reply?.state.locked) throw lockedError();
    let missed: string | undefined;
    try {
      const tree = reply && treeOf(reply, link.serial);
      if (tree) misses = 0;
      if (tree) return tree;
    } catch (error) {
      if (!isError(error, 'TreeUnavailable')) throw error;
      if (reply?.state.awake) missed = error.message;
    }
    const tree = await supervisor.without(signal, async () => stock.tree?.(signal));
    if (!tree) throw new TypeError('The stock phone has no tree.');
    if (missed && ++misses >= MAX_MISSES) await supervisor.giveUp(`it missed screens that a dump reads: ${missed}`);
    return tree;
  }

  return {
    state: async (signal) => (lit() ? (lit()?.locked ? 'locked' : 'ready') : stock.state(signal)),

    async bounds(signal) {
      const state = lit();
      return state ? boundsOf(state, link.serial) : stock.bounds(signal);
    },

    async ensure(signal) {
      const state = lit();
      return state && !state.locked ? boundsOf(state, link.serial) : stock.ensure(signal);
    },

    async locked(signal) {
      if (!(await readerFor(signal))) return stock.locked(signal);
      const state = lit();
      if (state) return state.locked;
      // The stock phone may still trust what it saw before the screen went dark; `ensure` makes it look again.
      await stock.ensure(signal).catch((error) => {
        if (!isError(error) || error.data.state !== 'locked') throw error;
      });
      return stock.locked(signal);
    },

    async capture(signal) {
      const reply = await (await readerFor(signal))?.ask({ op: 'still' }, signal);
      if (!reply?.jpeg) return stock.capture(signal);
      return frameFromEncoded(Buffer.from(reply.jpeg, 'base64'), boundsOf(reply.state, link.serial));
    },

    async currentApp(signal) {
      const reply = await (await readerFor(signal))?.ask({ op: 'app' }, signal);
      return reply?.app ?? stock.currentApp?.(signal) ?? null;
    },

    async tree(signal) {
      const tree = await readTree(signal);
      if (!supervisor.running || !lacksWebPage(tree)) {
        blankPage = undefined;
        return tree;
      }
      blankPage ??= { since: performance.now(), restarted: false };
      if (blankPage.restarted || performance.now() - blankPage.since < WEB_PAGE_MS) return tree;
      // https://github.com/mobile-next/mobilecli/issues/415
      blankPage.restarted = true;
      await supervisor.running.retire();
      return readTree(signal);
    },
  };
}
