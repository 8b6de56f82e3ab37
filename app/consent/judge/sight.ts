import type { Bounds, Frame, Reading } from '../../screen/model.ts';
import type { Scene } from './scene.ts';

/** The screen, read only if a verdict depends on it. */
export interface Sight {
  /** Undefined when the screen cannot be read. Each call gives the same scene. */
  scene(): Promise<Scene | undefined>;
  /** The picture of a reading. Undefined when the phone gives none. */
  frameOf(reading: Reading): Promise<Frame | undefined>;
  bounds(): Promise<Bounds | null>;
  /** A recent reading of the same page, if there is one. It may only spare a scroll its look. */
  readonly lastSeen: Reading | undefined;
}
