import type { Services } from '../common/services.ts';
import { holdsMask } from '../screen/masking.ts';
import type { Frame, Reading } from '../screen/model.ts';
import type { Screen } from '../screen/screen.ts';
import { type ActivityEntry, activity } from './activity.ts';
import { wantsSecret } from './secrets.ts';
import { thumbnails } from './thumbnails.ts';

/** How long the picture of a last step waits for the screen to be read again. */
const LINGER_MS = 3000;

const showsSecret = ({ elements }: Reading) => wantsSecret(elements) || elements.some(({ text }) => holdsMask(text));

/** The newest reading, if it was taken after the last action. */
export function readSinceTouch({ last, sinceTouchMs }: Screen): Reading | undefined {
  return last && performance.now() - last.at < sinceTouchMs ? last : undefined;
}

/** Decides which steps on one phone get a picture in the activity log. No screen with a secret field does. */
export class Timeline {
  readonly #services: Services;
  #decide: (() => void) | undefined;
  #capturing = false;

  constructor(services: Services) {
    this.#services = services;
  }

  /** For a picture of the very screen that was read. */
  keep(entry: ActivityEntry, reading: Reading, frame: Frame): void {
    const store = this.#services.use(thumbnails);
    if (!store.wanted() || showsSecret(reading)) return;
    // A picture is a nicety: a full disk must not fail the action, and the log reports that itself.
    store.save(entry.id, frame).then(
      () => this.#services.use(activity).amend(entry, { thumbnail: true }),
      () => {},
    );
  }

  /**
   * Takes a picture while an action goes ahead, so as not to slow it. That may show the next screen, so it is kept
   * only once a later reading has no secret either.
   */
  follow(entry: ActivityEntry, before: Reading, screen: Screen, capture: () => Promise<Frame>): void {
    if (this.#capturing || !this.#services.use(thumbnails).wanted() || showsSecret(before)) return;
    let taken: Frame | undefined;

    this.#capturing = true;
    void capture()
      .catch(() => undefined)
      .then((frame) => {
        taken = frame;
        this.#capturing = false;
      });
    const linger = setTimeout(() => this.settle(), LINGER_MS).unref();
    this.#decide = () => {
      clearTimeout(linger);
      const after = readSinceTouch(screen);
      if (taken && after) this.keep(entry, after, taken);
    };
  }

  /** Call it before the next action, after which a reading says nothing about the last picture. */
  settle(): void {
    this.#decide?.();
    this.#decide = undefined;
  }
}
