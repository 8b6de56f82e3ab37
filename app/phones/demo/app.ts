import type { DemoState } from './state.ts';
import type { Colour, IconName, View } from './view.ts';

export interface Dialog {
  title: string;
  body: string;
  buttons: { text: string; danger?: boolean; onTap?(): void }[];
}

/** What the system lends a page. */
export interface Ui {
  readonly state: DemoState;
  readonly apps: readonly DemoApp[];
  /** The apps that have been opened, latest first. */
  readonly recent: readonly DemoApp[];
  readonly width: number;
  now(): Date;
  launch(app: DemoApp): void;
  push(page: Page): void;
  pop(): void;
  /** Takes the place of the app's whole history. */
  restart(page: Page): void;
  show(dialog: Dialog): void;
  crash(): void;
  unlock(): void;
  /** The text in one of this page's fields. */
  value(id: string): string;
  setValue(id: string, text: string): void;
  /** Runs `work` after so many animations' time, as a network would. */
  later(animations: number, work: () => void): void;
}

export interface Page {
  name: string;
  /** Drawn behind the system's bars too. */
  backdrop?: Colour | Colour[];
  /** What its fields hold when it opens. */
  values?: Record<string, string>;
  /** The field that has the caret when it opens. */
  focus?: string;
  build(ui: Ui): View;
}

export interface DemoApp {
  id: string;
  label: string;
  system: boolean;
  icon: IconName;
  tint: Colour[];
  /** `link` is an address or a section to open in place of the first page. */
  open(link?: string): Page;
}
