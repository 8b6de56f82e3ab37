import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { createStore } from 'zustand/vanilla';
import { codeOf, messageOf } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { maskForStorage } from '../screen/secret-text.ts';
import { outcomeLabel } from './outcomes.ts';

/** The log is this file and the one before it. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MAX_UNSAVED = 1000;
/** A row of these would spell out a number. */
const DIGIT_KEY = /^(Tap|Double-tap|Press) (?:"\p{Nd}(?:[ ,]*[A-Z+]{1,4})?"|(?:keycode_|numpad_)+\d)/u;

const entrySchema = z.object({
  version: z.literal(1),
  id: z.string(),
  /** Milliseconds since the epoch. */
  at: z.number(),
  /** One masked line, such as `Tap "Send" in Messages`. */
  summary: z.string(),
  /** `owner` is something that the owner did, such as pressing Stop. */
  verdict: z.enum(['allow', 'ask', 'refuse', 'owner']),
  kind: z.string().optional(),
  /** How an `ask` ended. The first four are a yes. */
  answer: z
    .enum([
      'once',
      'grant',
      'standing-grant',
      'policy-file',
      'deny',
      'expired',
      'nobody-attached',
      'needs-consent',
      'screen-changed',
      'withdrawn',
    ])
    .optional(),
  /** Why an action was refused or failed, or the owner's note. */
  remark: z.string().optional(),
  failed: z.boolean().optional(),
  agent: z.object({ identity: z.string(), name: z.string(), task: z.string(), step: z.string() }).optional(),
  phone: z.object({ id: z.string(), label: z.string() }).optional(),
  /** Whether `activity.thumbnail` had a picture for it. Pictures expire sooner than entries. */
  thumbnail: z.boolean().optional(),
});

export type ActivityEntry = z.output<typeof entrySchema>;
export type NewEntry = Omit<ActivityEntry, 'version' | 'id' | 'at'>;

export const activityQuery = z.object({
  search: z.string().max(200).default(''),
  phone: z.string().optional(),
  verdict: entrySchema.shape.verdict.optional(),
  /** The id of the last entry of the page before. */
  before: z.string().optional(),
  limit: z.number().int().min(1).max(500).default(100),
});

/** What agents did and what was decided: JSON lines, where a later line with the same id replaces an earlier one. */
export class Activity {
  /** `latest` is the entry last added or amended. `problem` says why the log cannot be written just now. */
  readonly topic = createStore<{ latest: ActivityEntry | null; problem: string | null }>(() => ({
    latest: null,
    problem: null,
  }));
  readonly folder: string;
  readonly #files: [older: string, newer: string];
  #unsaved: string[] = [];
  /** Read on the first search, and kept up to date from then on. */
  #entries: Map<string, ActivityEntry> | undefined;
  /** A crash or a full disk may have cut the last line short. */
  #lineMayBeOpen = true;

  constructor({ paths }: Services) {
    this.folder = join(paths.state, 'activity');
    this.#files = [join(this.folder, 'previous.jsonl'), join(this.folder, 'current.jsonl')];
  }

  record(entry: NewEntry): ActivityEntry {
    return this.#write({ version: 1, id: randomUUID(), at: Date.now(), ...entry });
  }

  /** Changes `entry` in place, so that amendments add up. */
  amend(entry: ActivityEntry, change: Partial<NewEntry>): void {
    this.#write(Object.assign(entry, change));
  }

  /** Newest first. */
  search({ search, phone, verdict, before, limit }: z.output<typeof activityQuery>): ActivityEntry[] {
    this.#entries ??= this.#load();
    const all = [...this.#entries.values()];
    const end = before === undefined ? all.length : all.findIndex(({ id }) => id === before);
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (entry: ActivityEntry) => {
      if ((phone && entry.phone?.id !== phone) || (verdict && entry.verdict !== verdict)) return false;
      const { summary, kind, answer, remark, agent } = entry;
      const fields = [summary, entry.verdict, kind, answer, remark, agent?.name, agent?.task, agent?.step];
      const text = [...fields, entry.phone?.label, outcomeLabel(entry)].join(' ').toLowerCase();
      return words.every((word) => text.includes(word));
    };
    return all.slice(0, Math.max(0, end)).filter(matches).slice(-limit).reverse();
  }

  clear(): void {
    rmSync(this.folder, { recursive: true, force: true });
    this.#unsaved = [];
    this.#entries = undefined;
    this.topic.setState({ latest: null, problem: null });
  }

  #write(raw: ActivityEntry): ActivityEntry {
    const { agent, phone, summary, remark } = raw;
    const entry = {
      ...raw,
      summary: clean(summary.replace(DIGIT_KEY, '$1 a digit')),
      remark: remark && clean(remark),
      phone: phone && { id: phone.id, label: phone.label },
      agent: agent && {
        identity: agent.identity,
        name: clean(agent.name),
        task: clean(agent.task),
        step: clean(agent.step),
      },
    };
    this.#entries?.set(entry.id, entry);
    this.#unsaved = [...this.#unsaved.slice(1 - MAX_UNSAVED), JSON.stringify(entry)];
    this.topic.setState({ latest: entry, problem: this.#save() });
    return { ...entry };
  }

  /** Gives the problem, if there is one. What could not be saved is tried again with the next entry. */
  #save(): string | null {
    const [older, newer] = this.#files;
    try {
      const size = statSync(newer, { throwIfNoEntry: false })?.size;
      if (size === undefined) mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      else if (size >= MAX_FILE_BYTES) {
        renameSync(newer, older);
        this.#entries = undefined;
      }
      appendFileSync(newer, `${this.#lineMayBeOpen && size ? '\n' : ''}${this.#unsaved.join('\n')}\n`, { mode: 0o600 });
      this.#unsaved = [];
      this.#lineMayBeOpen = false;
      return null;
    } catch (error) {
      this.#lineMayBeOpen = true;
      const next = codeOf(error) === 'ENOSPC' ? 'Free some disk space' : `Check that ${this.folder} is writable`;
      return `The activity log cannot be saved (${codeOf(error) ?? messageOf(error)}), so new entries are held in memory. ${next}.`;
    }
  }

  #load(): Map<string, ActivityEntry> {
    const saved = this.#files.filter((file) => existsSync(file) && statSync(file).isFile());
    const lines = [...saved.flatMap((file) => readFileSync(file, 'utf8').split('\n')), ...this.#unsaved];
    return new Map(lines.flatMap(parseLine).map((entry) => [entry.id, entry]));
  }
}

const clean = (text: string) => inertLine(maskForStorage(inertLine(text, 1000)), 400);

function parseLine(line: string): ActivityEntry[] {
  try {
    return [entrySchema.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

export const activity = (services: Services) => new Activity(services);
