import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Services } from '../common/services.ts';
import { createTurns } from '../common/turns.ts';
import { imageOf } from '../screen/frame.ts';
import type { Frame } from '../screen/model.ts';
import { activity } from './activity.ts';
import { policy } from './policy.ts';

const MAX_KEPT = 1000;
const DAY_MS = 86_400_000;
const SWEEP_EVERY_MS = 10 * 60_000;

export async function jpegOf(frame: Frame, longestSide: number): Promise<Buffer> {
  return (await imageOf(frame))
    .resize(longestSide, longestSide, { fit: 'inside', withoutEnlargement: true })
    .jpeg({ quality: 75 })
    .toBuffer();
}

/** The activity log's pictures, by entry id: readable by the owner alone, and deleted when they expire. */
export function thumbnails(services: Services) {
  const folder = join(services.use(activity).folder, 'thumbnails');
  const fileOf = (id: string) => join(folder, `${id}.jpg`);
  const lifeMs = () => services.use(policy).current.thumbnailDays * DAY_MS;
  const savedAt = async (file: string) => (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
  const expired = (at: number) => lifeMs() === 0 || Date.now() - at >= lifeMs();

  async function sweep(): Promise<void> {
    const files = (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
    const dated = await Promise.all(files.map(async (file) => ({ file, at: await savedAt(file) })));
    const stale = dated.sort((a, b) => b.at - a.at).filter(({ at }, place) => place >= MAX_KEPT || expired(at));
    await Promise.allSettled(stale.map(({ file }) => rm(file)));
  }
  const inTurn = createTurns();
  const sweeper = setInterval(sweep, SWEEP_EVERY_MS).unref();

  return {
    sweep,
    wanted: () => lifeMs() > 0,
    save: (id: string, frame: Frame): Promise<void> =>
      inTurn(async () => {
        services.closing.throwIfAborted();
        const jpeg = await jpegOf(frame, 360);
        await mkdir(folder, { recursive: true, mode: 0o700 });
        await writeFile(fileOf(id), jpeg, { mode: 0o600 });
      }),
    async read(id: string): Promise<Uint8Array | null> {
      return expired(await savedAt(fileOf(id))) ? null : readFile(fileOf(id)).catch(() => null);
    },
    close: () => inTurn(async () => clearInterval(sweeper)),
  };
}
