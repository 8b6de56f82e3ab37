import type { Bounds, Frame, Tree } from '../screen/model.ts';
import type { Action, Hands } from './actions.ts';

export interface PhoneInfo {
  /** Stable and unique across kinds, such as `android:R5CT10` or `demo`. Leases, grants and policies hang on it. */
  id: string;
  /** The name in `<backend> cannot '<op>'`: `android`, `iphone-mirroring`, `wda`, `remote` or `demo`. */
  backend: string;
  os: 'android' | 'ios';
  /** What the person calls it, such as `Pixel 8`. */
  label: string;
}

export interface PhoneHealth {
  model: string | null;
  osVersion: string | null;
  batteryPercent: number | null;
}

export interface App {
  id: string;
  /** The name under its icon, or the id where the phone does not say. */
  label: string;
}

export type VideoPacket =
  | { type: 'h264-config'; data: Uint8Array }
  | { type: 'h264'; keyframe: boolean; data: Uint8Array }
  /** `bounds` is for a screen that can move, as a window does. */
  | { type: 'jpeg'; data: Uint8Array; bounds?: Bounds };

/** The half of a phone that changes nothing on it. Calls get this half; only the dispatcher holds the other. */
export interface PhoneEyes {
  readonly info: PhoneInfo;
  /** `ready`, `locked`, or a word of this kind's own such as `unauthorized` or `blocked`. */
  state(signal: AbortSignal): Promise<string>;
  detail(signal: AbortSignal): Promise<string>;
  /** Null when there is no device. */
  bounds(signal: AbortSignal): Promise<Bounds | null>;
  /** Takes the steps that only `ensure_device` may, such as pressing Connect. */
  connect?(signal: AbortSignal): Promise<void>;
  /** The bounds of a phone that is ready; otherwise throws, naming the step that the person must take. */
  ensure(signal: AbortSignal): Promise<Bounds>;
  /** Whether a lock screen is up. The gate asks before every action, so keep it cheap. */
  locked(signal: AbortSignal): Promise<boolean>;
  capture(signal: AbortSignal): Promise<Frame>;
  /** Throws `TreeUnavailable` when the read fails; never gives an empty screen in its place. */
  tree?(signal: AbortSignal): Promise<Tree>;
  /** Text recognised by the phone's side (Apple Vision, a cloud host). Undefined, or no method, means our OCR. */
  recognise?(signal: AbortSignal): Promise<Tree | undefined>;
  currentApp?(signal: AbortSignal): Promise<string | null>;
  /** The app inferred to be in front on a phone that cannot say. For the gate and the owner only. */
  likelyApp?(): string | null;
  listApps?(includeSystem: boolean, signal: AbortSignal): Promise<string[]>;
  /**
   * The app that a person means by `name`, so that the gate judges the app that will really open.
   * An error with `try_launcher` in its data has the caller look for an icon of that name.
   */
  resolveApp?(name: string, signal: AbortSignal): Promise<App>;
  appLabel?(id: string, signal: AbortSignal): Promise<string | undefined>;
  /** A line that an agent should hear, such as that a rented phone is about to end. */
  warning?(): string | undefined;
  health?(signal: AbortSignal): Promise<PhoneHealth>;
  /** A count that rises whenever the tree may have changed; undefined while the phone cannot tell. */
  revision?(): number | undefined;
  /** Calls `listener` each time `revision` rises. Returns the way to unsubscribe. */
  onChange?(listener: () => void): () => void;
  /** Live video until the signal aborts. When it throws or ends, the live view uses stills. */
  video?(signal: AbortSignal): AsyncIterable<VideoPacket>;
  /** For a phone in a desktop window. `depth` is its place among the on-screen windows, or null if it is off screen. */
  focus?: {
    probe(signal: AbortSignal): Promise<{ hasFocus: boolean; depth: number | null }>;
    activate(signal: AbortSignal): Promise<void>;
  };
}

export interface Phone extends PhoneEyes {
  readonly hands: Hands;
  /** Throws for an action that the hands would refuse, such as an unknown key, so that nobody is asked about it. */
  vet?(action: Action, signal: AbortSignal): void | Promise<void>;
  /** The dispatcher says true while an agent holds the phone, so that it can be kept awake. */
  inUse?(active: boolean): void;
}

/** How a caller names a phone. Every field is optional; an empty selector means the default phone. */
export interface PhoneSelector {
  /** A `PhoneInfo.id` from a listing. */
  id?: string;
  platform?: string;
  serial?: string;
  session?: string;
}

export interface PhoneListing extends PhoneInfo {
  state: string;
}

/** One kind of phone: finds its phones and owns their connections. */
export interface PhoneKind {
  /** The values of `platform` that mean this kind. The first is also the prefix of its phones' ids. */
  readonly platforms: readonly [string, ...string[]];
  /** True when this kind takes a selector ahead of `platform`, as an attached cloud phone does. */
  claims?(selector: PhoneSelector): Promise<boolean>;
  /**
   * The same object each time for the same phone. It runs once for each script or command. With no phone it throws,
   * with `state` (such as `no-device`) and `detail` in the error's data where `connection_state()` should not raise.
   */
  open(selector: PhoneSelector, signal: AbortSignal): Promise<Phone>;
  /** The phones attached or remembered now. It asks the owner nothing and gives [] where the kind is not set up. */
  list(signal: AbortSignal): Promise<PhoneListing[]>;
}
