import { z } from 'zod';

const rect = z.object({ left: z.number(), top: z.number(), right: z.number(), bottom: z.number() });

const exit = z.object({
  /** The control's label, or else its id. */
  control: z.string(),
  outcome: z.enum(['opened', 'stayed', 'left-app', 'crashed', 'skipped', 'not-tried']),
  /** The screen that it opened. */
  to: z.number().optional(),
  /** Why it was skipped or not tried, or which app it led to. */
  note: z.string().optional(),
});

const screen = z.object({
  id: z.number(),
  title: z.string(),
  /** The controls to tap, from the app's first screen. */
  path: z.array(z.string()),
  exits: z.array(exit),
});

const finding = z.object({
  kind: z.enum(['crash', 'dead-end', 'unlabelled', 'small-target']),
  screen: z.number(),
  detail: z.string(),
  /** In shares of the screen's picture; missing where the control had to be scrolled to. */
  rect: rect.optional(),
});

export const crawlShape = z.object({
  version: z.literal(1),
  app: z.string(),
  phone: z.string(),
  crawled: z.string(),
  taps: z.number(),
  /** `finished` means that nothing within reach was left untried. */
  ended: z.enum(['finished', 'budget', 'max-depth', 'interrupted']),
  /** What interrupted it. */
  problem: z.string().optional(),
  screens: z.array(screen),
  findings: z.array(finding),
});

export type Crawl = z.output<typeof crawlShape>;
export type CrawledScreen = z.output<typeof screen>;
export type Exit = z.output<typeof exit>;
export type Finding = z.output<typeof finding>;

export const ENDINGS: Record<Crawl['ended'], string> = {
  finished: 'Everything within reach was tried.',
  budget: 'The budget ran out first; raise --budget to go on.',
  'max-depth': 'Some screens lie at the depth limit; raise --max-depth to go on.',
  interrupted: 'The crawl was interrupted.',
};
