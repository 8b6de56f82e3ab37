import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { HarnessError, messageOf } from '../../common/errors.ts';
import { builtEntry } from '../../common/package-files.ts';
import type { Services } from '../../common/services.ts';
import { abortable, withDeadline } from '../../common/time.ts';
import { createTurns } from '../../common/turns.ts';
import { samePixels } from '../frame.ts';
import { spaceOf } from '../frame-space.ts';
import { type Element, element, type Frame, type Rect } from '../model.ts';
import type { Label } from './labels.ts';
import { installedLanguages, type Languages } from './languages.ts';
import type { Picture, Recognised } from './recogniser.ts';

/** The engines hold a lot of memory, which a menu-bar app should give back. */
const IDLE_MS = 120_000;
const TIMEOUT_MS = 60_000;

/** Reads the text in frames, on a thread that starts with the first and ends when none has come for a while. */
export class Ocr {
  /** How many lines Tesseract has had to read. The rest were known by sight. */
  linesRead = 0;
  readonly #languages: () => Languages;
  readonly #inTurn = createTurns();
  #worker: Worker | undefined;
  #idle: NodeJS.Timeout | undefined;
  #last: { frame: Frame; regions: string; labels: Label[] } | undefined;

  constructor(languages: () => Languages) {
    this.#languages = languages;
  }

  /** One element for each label, in reading order. With `regions`, only the labels that touch one. */
  async recognise(frame: Frame, signal: AbortSignal, regions?: Rect[]): Promise<Element[]> {
    const { inPixels, inUnits } = spaceOf(frame);
    const turn = this.#inTurn(async () => {
      signal.throwIfAborted();
      return this.#labels(frame, regions?.map(inPixels));
    });
    return (await abortable(turn, signal)).map(({ text, confidence, rect }) =>
      element({ text, confidence, source: 'pixels', rect: inUnits(rect) }),
    );
  }

  /** Ends the thread once its work is done. The next frame starts another, with the languages installed by then. */
  close(): Promise<void> {
    return this.#inTurn(() => this.#release());
  }

  async #labels(frame: Frame, regions: Rect[] | undefined): Promise<Label[]> {
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => void this.close(), IDLE_MS).unref();
    const asked = JSON.stringify(regions ?? null);
    if (this.#last?.regions === asked && (await samePixels(frame, this.#last.frame))) return this.#last.labels;
    const { labels, linesRead } = await this.#ask({
      rgba: await frame.rgba(),
      width: frame.width,
      height: frame.height,
      regions,
    });
    this.linesRead += linesRead;
    this.#last = { frame, regions: asked, labels };
    return labels;
  }

  async #ask(picture: Picture): Promise<Recognised> {
    this.#worker ??= this.#start();
    const worker = this.#worker;
    try {
      worker.ref();
      // One copy that is handed over, where cloning would make two.
      const rgba = new Uint8Array(picture.rgba);
      worker.postMessage({ ...picture, rgba }, [rgba.buffer]);
      const tooSlow = () => new Error('it took over a minute');
      const [reply] = await withDeadline(undefined, TIMEOUT_MS, tooSlow, (signal) =>
        once(worker, 'message', { signal }),
      );
      worker.unref();
      return reply;
    } catch (error) {
      await this.#release();
      const message = `OCR failed: ${messageOf(error)}. Try again; if it began with a new language, remove that with \`phone-harness ocr remove\`.`;
      throw new HarnessError('SetupError', message);
    }
  }

  #start(): Worker {
    const worker = new Worker(builtEntry('ocr.worker'), { workerData: this.#languages(), execArgv: [] });
    // With no listener, a thread that failed between two frames would take the host down.
    return worker.on('error', () => {
      if (this.#worker === worker) this.#worker = undefined;
    });
  }

  async #release(): Promise<void> {
    clearTimeout(this.#idle);
    const worker = this.#worker;
    this.#worker = undefined;
    this.#last = undefined;
    await worker?.terminate();
  }
}

export const ocr = (services: Services) => new Ocr(() => installedLanguages(services));
