/** The milliseconds that the simulated phone spends on each thing, whichever tool asks. None was measured here. */
export const COSTS = {
  /** Published: a stock dump on a Huawei with Android 12 (universal-phone-harness's README). */
  stockTree: 2616,
  /** Published: 873 ms for 32 characters on that phone, less one `command`. */
  typedCharacter: 26,
  /** Published: the slower median of a resident reader (agent-device's ADR 0002). */
  residentTree: 16.5,
  /** Published: the slower median of a reader that is started for one read (the same ADR). */
  residentStart: 266,
  /** Assumed: one request and its reply over USB. */
  roundTrip: 2,
  /** Assumed: a command that calls a system service, such as `input`, `am`, `pm` or `dumpsys`. */
  command: 40,
  /** Assumed: an event injected, or a field's text set, by a resident process. */
  residentInput: 5,
  /** Assumed: a full-size PNG, by any means. */
  screenshot: 300,
};

export type Cost = keyof typeof COSTS;
