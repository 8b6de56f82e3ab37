import type { CallContext, PhoneHandle } from '../../calls/call.ts';
import { HarnessError, isError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import { gate } from '../../consent/services.ts';
import { scaledImage } from '../../screen/images.ts';
import { layoutOf } from '../../screen/layout.ts';
import { quoted } from '../../screen/match.ts';
import { labelOf, type Reading } from '../../screen/model.ts';
import { type Control, controlsOf, describe, headingsOf, marksOf, showsDialog } from '../controls.ts';
import { locate } from '../locate.ts';
import { LAUNCHER } from '../seeker.ts';
import { sweep } from '../sweep.ts';
import type { Target } from '../trace.ts';
import { controlName, faultsOf, type Guideline, guidelineFor } from './audit.ts';
import type { Crawl, CrawledScreen, Exit } from './result.ts';

/** How far down each screen it looks for controls. */
const PAGES = 3;
const PICTURE_SIDE = 800;
const OPEN_MS = 10_000;
/** Once this many rows of one list have led to screens of one build, the rest are taken to do the same. */
const SAMPLED_ROWS = 2;
/** Of the ids on either of two screens, the share that both must have for them to be one. */
const SAME_BUILD = 0.5;
const CRASH = /keeps stopping|has stopped|isn.t responding/i;
const WAY_BACK = /^(navigate up|back|go back|up|close|exit|quit)$/i;

export interface CrawlOptions {
  app: string;
  maxDepth: number;
  budget: number;
}

type Tapped = 'tapped' | 'lost' | 'needs-consent';

interface Door {
  target: Target;
  exit: Exit;
}

interface Room {
  screen: CrawledScreen;
  heading: string | undefined;
  marks: string[];
  dialog: boolean;
  /** The screen and the control that first led here. */
  from: { room: Room; door: Door } | undefined;
  doors: Door[];
}

const pressable = ({ kind, placed }: Control) => kind !== 'text' && placed.element.enabled;

function whyNot({ kind, label }: Control): string | undefined {
  if (kind === 'field') return 'a text field';
  if (kind === 'switch') return 'it would change a setting';
  return WAY_BACK.test(label) ? 'it only goes back' : undefined;
}

/** Explores one app breadth first. It never asks the owner: what the gate would ask about is skipped. */
export class Crawler {
  /** A JPEG for each screen that could be captured, by its id. */
  readonly pictures = new Map<number, Buffer>();
  readonly #context: CallContext;
  readonly #phone: PhoneHandle;
  readonly #options: CrawlOptions;
  readonly #rooms: Room[] = [];
  readonly #findings: Crawl['findings'] = [];
  #guideline: Guideline | undefined;
  #taps = 0;

  constructor(context: CallContext, phone: PhoneHandle, options: CrawlOptions) {
    this.#context = context;
    this.#phone = phone;
    this.#options = options;
  }

  async run(): Promise<Crawl> {
    const { app, maxDepth, budget } = this.#options;
    await this.#enter(await this.#restart(), undefined);
    let problem: string | undefined;
    try {
      for (const room of this.#rooms) {
        for (const door of room.doors.filter(({ exit }) => exit.outcome === 'not-tried')) {
          if (this.#likeOthers(room, door))
            Object.assign(door.exit, { outcome: 'skipped', note: 'like the rows above it' });
          else if (room.screen.path.length >= maxDepth) door.exit.note = 'max-depth';
          else if (this.#taps >= budget) door.exit.note = 'budget';
          else await this.#try(room, door);
        }
      }
    } catch (error) {
      // What has been found so far is still worth a report.
      if (!isError(error) || this.#context.signal.aborted) throw error;
      problem = error.message;
    }
    const screens = this.#rooms.map(({ screen }) => screen);
    const cutBy = (['budget', 'max-depth'] as const).find((limit) =>
      screens.some(({ exits }) => exits.some(({ note }) => note === limit)),
    );
    const ended = problem ? 'interrupted' : (cutBy ?? 'finished');
    const about = { app, phone: this.#phone.eyes.info.label, crawled: new Date().toISOString() };
    return { version: 1, ...about, taps: this.#taps, ended, problem, screens, findings: this.#findings };
  }

  #likeOthers(room: Room, { target }: Door): boolean {
    if (!target.sharedId) return false;
    const tried = room.doors.filter((other) => other.target.id === target.id && other.exit.outcome === 'opened');
    const builds = new Set(tried.map(({ exit }) => this.#rooms[exit.to ?? -1]?.marks.join()));
    return tried.length >= SAMPLED_ROWS && builds.size === 1;
  }

  async #try(room: Room, door: Door): Promise<void> {
    const { exit } = door;
    const { title } = room.screen;
    const progress = `${this.#taps + 1}/${this.#options.budget} ${title}: ${exit.control}`;
    this.#context.claim({ step: `Trying ${quoted(exit.control)} on ${quoted(title)}` });
    const outcome = await this.#open(room, door);
    if (outcome !== 'tapped') {
      const note = outcome === 'lost' ? 'it could not be found again' : 'it needs consent';
      Object.assign(exit, { outcome: 'skipped', note });
      return;
    }
    this.#taps++;
    const reading = await this.#read();
    const inApp = (reading.app ?? this.#options.app) === this.#options.app;
    const crashDialog = !inApp && reading.elements.some((item) => CRASH.test(labelOf(item)));
    if (crashDialog || (!inApp && LAUNCHER.test(reading.app ?? ''))) {
      exit.outcome = 'crashed';
      const detail = `Tapping ${quoted(exit.control)} ${crashDialog ? 'crashed the app' : 'closed the app with no warning'}.`;
      this.#findings.push({ kind: 'crash', screen: room.screen.id, detail });
      if (crashDialog) await this.#back();
    } else if (!inApp) Object.assign(exit, { outcome: 'left-app', note: reading.app });
    else {
      const next = this.#roomOf(reading) ?? (await this.#enter(reading, { room, door }));
      Object.assign(exit, next === room ? { outcome: 'stayed' } : { outcome: 'opened', to: next.screen.id });
    }
    const shown = this.#context.services.use(gate).redact(progress);
    this.#context.caller.notice(
      `${inertLine(shown, 100)} (${this.#rooms.length} screens, ${this.#findings.length} findings)`,
    );
  }

  /** Notes a new screen: its picture, its controls and their faults. */
  async #enter(first: Reading, from: Room['from']): Promise<Room> {
    const id = this.#rooms.length;
    const [heading] = headingsOf(first);
    const path = from ? [...from.room.screen.path, from.door.exit.control] : [];
    const title = heading ?? controlsOf(first).find(({ label }) => /\p{L}{2}/u.test(label))?.label ?? 'Untitled';
    const room: Room = {
      screen: { id, title, path, exits: [] },
      heading,
      marks: marksOf(first),
      dialog: showsDialog(first),
      from,
      doors: [],
    };
    this.#rooms.push(room);
    await this.#photograph(id);
    this.#guideline ??= await guidelineFor(this.#phone, first);
    const guideline = this.#guideline;

    const seen = new Set<string>();
    const look = (reading: Reading, scrolled: boolean) => {
      const controls = controlsOf(reading).filter(pressable);
      const keyOf = ({ label, id, role, around }: Control) => JSON.stringify([label, id, role, label ? around[0] : '']);
      for (const control of controls.filter((each) => !seen.has(keyOf(each)))) {
        const note = whyNot(control);
        const exit: Exit = { control: controlName(control), outcome: note ? 'skipped' : 'not-tried', note };
        room.doors.push({ target: describe(reading, control), exit });
        room.screen.exits.push(exit);
        for (const { rect, ...fault } of faultsOf(control, reading, guideline))
          this.#findings.push({ ...fault, screen: id, rect: scrolled ? undefined : rect });
      }
      for (const control of controls) seen.add(keyOf(control));
    };
    look(first, false);
    await sweep(this.#phone, this.#context.signal, PAGES, (reading) => void look(reading, true));
    // A canvas or a game has controls that its tree does not show.
    if (room.doors.length === 0 && from && first.elements.every(({ source }) => source === 'tree'))
      this.#findings.push({
        kind: 'dead-end',
        screen: id,
        detail: 'Nothing here can be pressed, not even a way back.',
      });
    return room;
  }

  async #photograph(id: number): Promise<void> {
    const { screen } = this.#phone;
    const { signal } = this.#context;
    try {
      await screen.settle({ signal, timeoutMs: 2000 });
      this.pictures.set(id, (await scaledImage(await screen.capture(signal), { maxSide: PICTURE_SIDE })).bytes);
    } catch (error) {
      // Some screens forbid screenshots.
      if (!isError(error, 'PhoneError')) throw error;
    }
  }

  /** The same title over much the same build. Content may differ, as it does in a feed. */
  #roomOf(reading: Reading): Room | undefined {
    if ((reading.app ?? this.#options.app) !== this.#options.app) return undefined;
    const [heading] = headingsOf(reading);
    const marks = marksOf(reading);
    return this.#rooms.find((room) => {
      if (room.heading !== heading || room.dialog !== showsDialog(reading)) return false;
      const either = new Set([...marks, ...room.marks]).size;
      if (either > 0) return marks.filter((mark) => room.marks.includes(mark)).length >= SAME_BUILD * either;
      return heading !== undefined || controlsOf(reading).some(({ label }) => label === room.screen.title);
    });
  }

  /** Goes by Back if that leads onto the way. An earlier tap may have changed the screen, so a miss starts afresh. */
  async #open(room: Room, door: Door): Promise<Tapped> {
    const way: Room[] = [];
    for (let at: Room | undefined = room; at; at = at.from?.room) way.unshift(at);
    const position = async () => way.indexOf(this.#roomOf(await this.#read()) as Room);
    const walk = async () => {
      const start = await position();
      if (start < 0) return 'lost';
      for (const next of way.slice(start + 1)) {
        if (!next.from || (await this.#tap(next.from.door.target)) !== 'tapped') return 'lost';
        if (this.#roomOf(await this.#read()) !== next) return 'lost';
      }
      return this.#tap(door.target);
    };
    if ((await position()) < 0) await this.#back();
    const outcome = await walk();
    if (outcome !== 'lost') return outcome;
    await this.#restart();
    return walk();
  }

  async #tap(target: Target): Promise<Tapped> {
    const found = await sweep(this.#phone, this.#context.signal, PAGES, (reading) => {
      const [control] = locate(target, reading);
      const point = control && layoutOf(reading).aim(control.placed);
      return point && { point, reading };
    });
    if (!found) return 'lost';
    const tapping = this.#phone.act({ type: 'tap', ...found.point }, { reading: found.reading, neverAsk: true });
    return (await this.#allowed(tapping)) ? 'tapped' : 'needs-consent';
  }

  async #back(): Promise<void> {
    if (this.#phone.supports('back')) await this.#allowed(this.#phone.act({ type: 'back' }, { neverAsk: true }));
  }

  async #allowed(action: Promise<unknown>): Promise<boolean> {
    try {
      await action;
      return true;
    } catch (error) {
      if (isError(error, 'ConsentDenied') && ['needs-consent', 'refused'].includes(String(error.data.reason)))
        return false;
      throw error;
    }
  }

  async #restart(): Promise<Reading> {
    const { app } = this.#options;
    await this.#phone.act({ type: 'launch', app, fresh: true });
    const ready = (now: Reading) => (now.app ?? app) === app && controlsOf(now).some(pressable) && now;
    const reading =
      (await this.#phone.screen.until(ready, { signal: this.#context.signal, timeoutMs: OPEN_MS })) ??
      (await this.#read());
    if ((reading.app ?? app) === app) return reading;
    throw new HarnessError('PhoneError', `${app} did not come to the front. Check that it opens on the phone.`);
  }

  #read(): Promise<Reading> {
    return this.#phone.screen.read({ signal: this.#context.signal });
  }
}
