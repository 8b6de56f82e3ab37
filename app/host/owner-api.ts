import type { z } from 'zod';
import type { Feature } from '../common/feature.ts';
import type { features } from './features.ts';

type PanelOf<F> = F extends Feature<infer P> ? P : never;
type PartOf<P, Part extends string> = P extends Record<Part, infer Entries> ? Entries : never;
type Merged<Union> = (Union extends unknown ? (entries: Union) => void : never) extends (entries: infer All) => void
  ? All
  : never;
type All<Part extends string> = Merged<PartOf<PanelOf<(typeof features)[number]>, Part>>;

/** The owner's door by name, inferred from the features' panels. */
export type Topics = {
  [Name in keyof All<'topics'>]: All<'topics'>[Name] extends { getState(): infer State } ? State : never;
};

export type Commands = {
  [Name in keyof All<'commands'>]: All<'commands'>[Name] extends {
    args: infer Args;
    run(...input: never): infer Result;
  }
    ? { args: z.input<Args>; result: Awaited<Result> }
    : never;
};

export type Streams = {
  [Name in keyof All<'streams'>]: All<'streams'>[Name] extends {
    args: infer Args;
    run(...input: never): AsyncIterable<infer Item>;
  }
    ? { args: z.input<Args>; item: Item }
    : never;
};
