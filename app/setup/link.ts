/** `outdated` is ours, but made by another copy or version. `foreign` is another tool's, under our name. */
export type LinkState = 'absent' | 'current' | 'outdated' | 'foreign';

/** Something of ours in another program's configuration. Adding or removing it twice changes nothing more. */
export interface Link {
  /** The file that holds it. */
  path: string;
  state(): LinkState | Promise<LinkState>;
  add(): void | Promise<void>;
  /** Also puts back whatever `add` replaced. */
  remove(): void | Promise<void>;
}

/** The name of the command, the skill and the MCP server. */
export const NAME = 'phone-harness';
