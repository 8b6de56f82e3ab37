import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, HarnessError, messageOf } from '../common/errors.ts';
import type { Topic } from '../common/panel.ts';
import type { Services } from '../common/services.ts';
import { createTurns } from '../common/turns.ts';
import { fold, quoted } from '../screen/match.ts';
import { writePrivate } from '../store/json-file.ts';
import { secrets } from '../store/secrets.ts';
import type { Values } from './parameters.ts';
import { formatTrace, parseTrace, sentenceOf, type Trace } from './trace.ts';

export const EXTENSION = '.trace.jsonl';
const MAX_FLOWS = 500;

export interface SavedFlow {
  id: string;
  name: string;
  /** An ISO time. */
  recorded: string;
  /** The agent that did the task, by its own claim; empty for the owner. */
  by: string;
  /** One sentence each. */
  steps: string[];
  parameters: string[];
  /** Why its file cannot be read, if it cannot. */
  problem: string | null;
}

export function slugOf(name: string): string {
  return (
    fold(name)
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 48) || 'flow'
  ).replace(/^(con|prn|aux|nul|com\d|lpt\d)$/, '$1-flow');
}

/** The saved flows: one trace file each, with the values of its parameters in the secret store. */
class Library {
  readonly topic: Topic<{ flows: SavedFlow[] }> = {
    getState: () => ({ flows: this.list() }),
    subscribe: (listener) => {
      this.#listeners.add(listener);
      return () => this.#listeners.delete(listener);
    },
  };
  readonly #listeners = new Set<() => void>();
  readonly #inTurn = createTurns();
  readonly #folder: string;
  readonly #secrets;

  constructor(services: Services) {
    this.#folder = join(services.paths.config, 'flows');
    this.#secrets = services.use(secrets);
  }

  /** Latest first. */
  list(): SavedFlow[] {
    const flows = this.#ids().map((id) => {
      try {
        const { name, recorded, by, steps, parameters } = this.read(id);
        const names = parameters.map((parameter) => parameter.name);
        return { id, name: name || id, recorded, by, steps: steps.map(sentenceOf), parameters: names, problem: null };
      } catch (error) {
        return { id, name: id, recorded: '', by: '', steps: [], parameters: [], problem: messageOf(error) };
      }
    });
    return flows.sort((a, b) => b.recorded.localeCompare(a.recorded));
  }

  /** By id, or by a name that gives that id. */
  read(name: string): Trace {
    const path = this.pathOf(this.#idOf(name));
    try {
      return parseTrace(readFileSync(path), path);
    } catch (error) {
      if (!codeOf(error)) throw error;
      throw new HarnessError(
        'TraceError',
        `${path} cannot be read (${codeOf(error)}). Check that it is a file that you may read.`,
      );
    }
  }

  /** For the owner's own runs alone: an agent that replays a flow must bring the values itself. */
  async valuesOf(id: string): Promise<Values> {
    return JSON.parse((await this.#secrets.get(`flow:${id}`)) ?? '{}');
  }

  /** Never replaces a flow: a name that is taken gets a number. Gives the id. */
  add({ trace, values }: { trace: Trace; values: Values }): Promise<string> {
    return this.#inTurn(async () => {
      const ids = this.#ids().map(fold);
      if (ids.length >= MAX_FLOWS)
        throw new HarnessError('LimitExceeded', `There are already ${MAX_FLOWS} saved flows. Delete some in the app.`);
      const slug = slugOf(trace.name);
      let [id, name] = [slug, trace.name];
      for (let count = 2; ids.includes(id); count++) [id, name] = [`${slug}-${count}`, `${trace.name} ${count}`];
      if (trace.parameters.length > 0) await this.#secrets.set(`flow:${id}`, JSON.stringify(values));
      writePrivate(this.pathOf(id), formatTrace({ ...trace, name }));
      this.#changed();
      return id;
    });
  }

  delete(name: string): void {
    const id = this.#idOf(name);
    try {
      rmSync(this.pathOf(id));
    } catch (error) {
      throw new HarnessError(
        'StoreError',
        `Could not delete ${this.pathOf(id)} (${codeOf(error)}). Remove it by hand.`,
      );
    }
    this.#secrets.delete(`flow:${id}`);
    this.#changed();
  }

  pathOf(id: string): string {
    return join(this.#folder, id + EXTENSION);
  }

  #ids(): string[] {
    const files = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    return files.filter((file) => file.endsWith(EXTENSION)).map((file) => file.slice(0, -EXTENSION.length));
  }

  #idOf(name: string): string {
    const id = [name, slugOf(name)].find((candidate) => this.#ids().includes(candidate));
    if (id) return id;
    throw new HarnessError(
      'FileNotFound',
      `No saved flow is called ${quoted(name)}. \`phone-harness flows\` lists them.`,
    );
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }
}

export const library = (services: Services) => new Library(services);
