import type { DemoApp, Dialog, Page, Ui } from './app.ts';
import { launcher, lockScreen } from './apps/launcher.ts';
import { Editor } from './editor.ts';
import { initialState } from './state.ts';

/** A page while it is open: what has been typed into it and how far it has scrolled. */
export class Activity {
  readonly app: string;
  readonly page: Page;
  readonly offsets = new Map<string, number>();
  readonly #editors = new Map<string, Editor>();
  focus: string | null;
  /** The last is in front. */
  readonly dialogs: Dialog[] = [];

  constructor(app: string, page: Page) {
    this.app = app;
    this.page = page;
    this.focus = page.focus ?? null;
    for (const [id, text] of Object.entries(page.values ?? {})) this.editor(id).set(text);
  }

  editor(id: string): Editor {
    const editor = this.#editors.get(id) ?? new Editor();
    this.#editors.set(id, editor);
    return editor;
  }
}

export type Motion = 'forward' | 'backward' | 'fade';

export interface Hardware {
  width(): number;
  now(): Date;
  /** Called just before the page in front changes. */
  animate(motion: Motion): void;
  later(animations: number, work: () => void): void;
}

/** The demo phone's operating system: which apps are open, and which page of which is in front. */
export class System implements Ui {
  readonly state = initialState();
  readonly apps: readonly DemoApp[];
  recent: DemoApp[] = [];
  locked = false;
  readonly #hardware: Hardware;
  readonly #keyguard = new Activity('com.android.systemui', lockScreen);
  readonly #tasks = new Map<DemoApp, Activity[]>();
  #front = launcher;

  constructor(apps: readonly DemoApp[], hardware: Hardware) {
    this.apps = apps;
    this.#hardware = hardware;
  }

  get width(): number {
    return this.#hardware.width();
  }

  get activity(): Activity {
    return this.locked ? this.#keyguard : (this.#history.at(-1) as Activity);
  }

  get #history(): Activity[] {
    const history = this.#tasks.get(this.#front) ?? [new Activity(this.#front.id, this.#front.open())];
    this.#tasks.set(this.#front, history);
    return history;
  }

  now(): Date {
    return this.#hardware.now();
  }

  /** An app that is already open comes back as it was left, unless there is a link to follow. */
  launch(app: DemoApp, link?: string): void {
    this.#hardware.animate('fade');
    this.#tasks.delete(launcher);
    if (link !== undefined) this.#tasks.set(app, [new Activity(app.id, app.open(link))]);
    this.#front = app;
    if (app !== launcher) this.recent = [app, ...this.recent.filter((other) => other !== app)];
  }

  stop(app: DemoApp): void {
    if (this.#front === app) this.launch(launcher);
    this.#tasks.delete(app);
  }

  push(page: Page): void {
    this.#hardware.animate('forward');
    this.activity.focus = null;
    this.#history.push(new Activity(this.#front.id, page));
  }

  pop(): void {
    if (this.#history.length > 1) {
      this.#hardware.animate('backward');
      this.#history.pop();
    } else if (this.#front !== launcher) this.stop(this.#front);
  }

  restart(page: Page): void {
    this.#hardware.animate('forward');
    this.#tasks.set(this.#front, [new Activity(this.#front.id, page)]);
  }

  show(dialog: Dialog): void {
    this.#hardware.animate('fade');
    this.activity.focus = null;
    this.activity.dialogs.push(dialog);
  }

  closeDialog(): void {
    this.#hardware.animate('fade');
    this.activity.dialogs.pop();
  }

  crash(): void {
    const app = this.#front;
    this.state.crashes.push(app.id);
    this.stop(app);
    this.show({
      title: `${app.label} keeps stopping`,
      body: 'The app closed itself.',
      buttons: [{ text: 'Close app' }],
    });
  }

  unlock(): void {
    this.#hardware.animate('fade');
    this.locked = false;
  }

  value(id: string): string {
    return this.activity.editor(id).text;
  }

  setValue(id: string, text: string): void {
    this.activity.editor(id).set(text);
  }

  later(animations: number, work: () => void): void {
    this.#hardware.later(animations, work);
  }
}
