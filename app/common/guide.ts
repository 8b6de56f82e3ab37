import type { PhoneSelector } from '../phones/phone.ts';

export type Illustration =
  | 'computer'
  | 'download'
  | 'about-phone'
  | 'developer-options'
  | 'usb-cable'
  | 'allow-prompt'
  | 'wireless-debugging'
  | 'pairing-code'
  | 'unlock'
  | 'mirroring'
  | 'mac-permission'
  | 'lock-iphone'
  | 'address'
  | 'cloud'
  | 'test'
  | 'approve'
  | 'done';

/** One screen of a guided set-up, as plain data. The renderer draws any of them. */
export interface GuideStep {
  id: string;
  title: string;
  body: string;
  illustration?: Illustration;
  /** Numbered things to do on the phone. */
  instructions?: string[];
  /** What went wrong. The buttons then offer the way out. */
  problem?: string;
  /** What the host is watching for; the step advances by itself when it happens. */
  waitingFor?: string;
  /** 0 to 1. */
  progress?: number;
  /** Text to draw as a QR code. */
  qr?: string;
  fields?: { id: string; label: string; placeholder?: string; value?: string; kind?: 'text' | 'digits' | 'secret' }[];
  /** `choice` buttons are a list to pick from. At most one is `primary`. */
  buttons?: { id: string; label: string; detail?: string; style?: 'primary' | 'choice' | 'link' }[];
}

export interface GuideAnswer {
  button: string;
  fields: Record<string, string>;
}

export interface GuideStage {
  /** Aborts when the person leaves the guide. */
  readonly signal: AbortSignal;
  /** The id of the step that was showing when the app last relaunched. */
  readonly resumeAt: string | undefined;
  /** Shows a step that needs no answer, such as one with progress. */
  show(step: GuideStep): void;
  /** Shows a step until a button is pressed. */
  ask(step: GuideStep): Promise<GuideAnswer>;
  /** Shows a step until a button is pressed or `detect`, which is polled, gives a value. */
  watch<T>(
    step: GuideStep,
    detect: (signal: AbortSignal) => Promise<T | undefined | false>,
  ): Promise<{ found: T; button?: undefined } | ({ found?: undefined } & GuideAnswer)>;
}

/** A path through set-up. The host adds the harmless test and the practice prompt once it has a phone. */
export interface Guide {
  id: string;
  title: string;
  summary: string;
  /** Gives the phone that is now ready, or the id of a guide that suits the person better. */
  run(stage: GuideStage): Promise<{ phone: PhoneSelector } | { switchTo: string }>;
}
