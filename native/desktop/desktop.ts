import type { Bounds, Point, Rect } from '../../app/screen/model.ts';

export type Permission = 'accessibility' | 'screen';

export interface System {
  /** Such as `26.2`; null on any other system. */
  macOS: string | null;
  /** Whether this Mac has the iPhone Mirroring app. */
  installed: boolean;
  granted: Record<Permission, boolean>;
  /** The app whose permissions macOS applies to this process. */
  responsibleApp: { name: string; bundleId: string | null };
  /** Why input cannot be sent in the background; null when the self-test passed. */
  backgroundProblem: string | null;
}

/** In screen points, from the top-left corner of the main display. */
export interface DesktopWindow extends Bounds {
  id: number;
  pid: number;
  owner: string;
  title: string;
  /** 0 for ordinary windows; panels, menus and overlays are higher. */
  layer: number;
  onScreen: boolean;
}

/** Something that the Mac app draws itself. The phone's picture is video, and has none. */
export interface Control {
  role: 'text' | 'button' | 'field' | 'image';
  label: string;
}

export interface Picture {
  rgba: Uint8Array;
  width: number;
  height: number;
}

export interface TextBox {
  text: string;
  confidence: number;
  /** In fractions of the picture, from its top-left corner. */
  rect: Rect;
}

export type Modifier = 'cmd' | 'shift' | 'alt' | 'ctrl';
export type ScrollPhase = 'may-begin' | 'began' | 'changed' | 'ended' | 'glide-began' | 'glide' | 'glide-ended';

/** `held` is the modifiers that are down once the event has happened. Negative `dy` reveals what is below. */
export type InputEvent =
  | ({ type: 'move' | 'down' | 'drag' | 'up' } & Point)
  | ({ type: 'wheel'; dx: number; dy: number } & Point)
  | ({ type: 'trackpad'; dx: number; dy: number; phase: ScrollPhase } & Point)
  | { type: 'keys-begin' }
  | { type: 'key'; key: string; down: boolean; held: Modifier[] };

export type Step = InputEvent & { pauseMs: number };

/** `background` events are addressed to the window; `foreground` ones go to whatever is in front. */
export type Delivery = 'background' | 'foreground';

export interface Gesture {
  window: DesktopWindow;
  delivery: Delivery;
  steps: Step[];
}

/** The system calls behind iPhone Mirroring. They hold no policy. */
export interface Platform {
  system(): Promise<System>;
  /** Has macOS put the responsible app on that permission's list. */
  askFor(permission: Permission): Promise<void>;
  /** Starts iPhone Mirroring. With `inFront`, it also switches to the window's Space. */
  launch(inFront: boolean): Promise<void>;
  mirroringPid(): Promise<number | null>;
  /** Every app's windows: front to back on this Space, or with `everywhere` all of them in no order. */
  windows(everywhere: boolean): Promise<DesktopWindow[]>;
  /** Null when the window's content cannot be read. */
  controls(window: DesktopWindow): Promise<Control[] | null>;
  pressButton(window: DesktopWindow, label: string): Promise<void>;
  /** The process that gets the keyboard, or a click at the point. Null when the system does not say. */
  inputOwner(at: Point | null): Promise<number | null>;
  /** Whether the window's app holds itself to be the active one. */
  isActive(window: DesktopWindow): Promise<boolean>;
  /** One attempt to make the window's app active and put the window in front. */
  raise(window: DesktopWindow): Promise<void>;
  capture(window: DesktopWindow): Promise<Picture>;
  /** With no languages, the Mac's own are used. Null where the system cannot read text. */
  recognise(png: Uint8Array, languages: string[]): Promise<TextBox[] | null>;
  clipboard(): Promise<string | null>;
  setClipboard(text: string): Promise<void>;
  pointer(): Promise<Point>;
  post(event: InputEvent, window: DesktopWindow, delivery: Delivery): Promise<void>;
}

/** What the host can ask of the child process. Input is only taken as whole gestures, which the child guards. */
export interface Desktop extends Omit<Platform, 'capture' | 'pointer' | 'post'> {
  /** The picture is left out when it is still the one stamped `known`. */
  capture(window: DesktopWindow, known: string | undefined): Promise<{ stamp: string; picture?: Picture }>;
  /** The same for the live view. Raw pixels take longer to cross between processes than to be encoded. */
  captureJpeg(window: DesktopWindow, known: string | undefined): Promise<{ stamp: string; jpeg?: Uint8Array }>;
  play(gesture: Gesture, signal: AbortSignal): Promise<void>;
  /** Lets go of all that the gesture may have held, after the process that played it has died. */
  letGo(gesture: Gesture): Promise<void>;
}

export type DesktopRequest = { id: number; method: keyof Desktop; args: unknown[] } | { id: number; cancel: true };
