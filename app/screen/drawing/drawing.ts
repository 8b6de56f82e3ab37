import type { Picture } from '../icons/crop.ts';
import { type Icon, iconAt } from '../icons/icon-at.ts';
import type { Frame, Point, Rect } from '../model.ts';
import { inkIn, marksIn, textureOf } from './ink.ts';
import { type Plate, plateUnder } from './plates.ts';

/** What a screenshot shows besides words, in the phone's action space. Each question looks at few pixels. */
export class Drawing {
  readonly #picture: Picture;
  readonly #origin: Point;
  /** Pixels in one unit of the action space. */
  readonly #scale: Point;
  readonly #icons = new Map<string, Icon | undefined>();

  private constructor({ width, height, bounds }: Frame, rgba: Uint8Array) {
    this.#picture = { rgba, width, height };
    this.#origin = bounds;
    this.#scale = { x: width / bounds.w, y: height / bounds.h };
  }

  static async of(frame: Frame): Promise<Drawing> {
    return new Drawing(frame, await frame.rgba());
  }

  /** Undefined when nothing is drawn there. */
  iconAt(point: Point, within?: Rect): Icon | undefined {
    const key = JSON.stringify([point.x, point.y, within]);
    if (!this.#icons.has(key)) {
      const icon = iconAt(this.#picture, this.#point(point), within && this.#inPixels(within));
      this.#icons.set(key, icon && { ...icon, rect: this.#inUnits(icon.rect) });
    }
    return this.#icons.get(key);
  }

  plateUnder(rect: Rect, reach: number): Plate | undefined {
    const plate = plateUnder(this.#picture, this.#inPixels(rect), reach * this.#scale.y);
    return plate && { ...plate, rect: this.#inUnits(plate.rect) };
  }

  inkIn(rect: Rect) {
    return inkIn(this.#picture, this.#inPixels(rect));
  }

  textureOf(rect: Rect): number {
    return textureOf(this.#picture, this.#inPixels(rect));
  }

  marksIn(band: Rect, gap: number): Rect[] {
    return marksIn(this.#picture, this.#inPixels(band), gap * this.#scale.x).map((mark) => this.#inUnits(mark));
  }

  #point({ x, y }: Point): Point {
    return { x: (x - this.#origin.x) * this.#scale.x, y: (y - this.#origin.y) * this.#scale.y };
  }

  #inPixels({ left, top, right, bottom }: Rect): Rect {
    const [from, to] = [this.#point({ x: left, y: top }), this.#point({ x: right, y: bottom })];
    return { left: from.x, top: from.y, right: to.x, bottom: to.y };
  }

  #inUnits({ left, top, right, bottom }: Rect): Rect {
    const x = (at: number) => this.#origin.x + at / this.#scale.x;
    const y = (at: number) => this.#origin.y + at / this.#scale.y;
    return { left: x(left), top: y(top), right: x(right), bottom: y(bottom) };
  }
}
