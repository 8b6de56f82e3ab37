import type { Scene } from './scene.ts';
import type { Motion } from './system.ts';

export interface Picture {
  width: number;
  height: number;
  rgba(): Buffer;
  png(): Promise<Buffer>;
}

/** What to paint. Without a scene the screen is dark. */
export interface Shot {
  scene: Scene | undefined;
  caretOn: boolean;
  transition: { from: Scene; motion: Motion; progress: number } | undefined;
}

const BLINK_MS = 530;

/** The pixels of the demo phone. The painter and its fonts are loaded with the first picture. */
export class Display {
  readonly #options: { animationMs: number; blink: boolean };
  #transition: { from: Scene; motion: Motion; start: number } | undefined;
  #scene: Scene | undefined;
  /** The pictures of `#scene`, by size and by the caret's phase. */
  readonly #pictures = new Map<string, Picture>();

  constructor(options: { animationMs: number; blink: boolean }) {
    this.#options = options;
  }

  reset(): void {
    this.#transition = undefined;
  }

  animate(motion: Motion, from: Scene | undefined): void {
    this.#transition = from && { from, motion, start: performance.now() };
  }

  async render(look: () => Scene | undefined, size: { width: number; height: number }): Promise<Picture> {
    const { paint } = await import('./paint.ts');
    const { animationMs, blink } = this.#options;
    const scene = look();
    const now = performance.now();
    const caretOn = !blink || !scene?.caret || Math.floor(now / BLINK_MS) % 2 === 0;
    if (this.#transition && now - this.#transition.start < animationMs) {
      const progress = (now - this.#transition.start) / animationMs;
      return paint({ scene, caretOn, transition: { ...this.#transition, progress } }, size);
    }
    if (scene !== this.#scene) this.#pictures.clear();
    this.#scene = scene;
    const key = `${size.width}x${size.height}:${caretOn}`;
    const picture = this.#pictures.get(key) ?? paint({ scene, caretOn, transition: undefined }, size);
    this.#pictures.set(key, picture);
    return picture;
  }
}
