import { copyFileSync, readFileSync, statSync } from 'node:fs';
import { z } from 'zod';
import { codeOf, HarnessError, messageOf } from '../common/errors.ts';
import { replaceFile } from '../common/replace-file.ts';

const MAX_BYTES = 8 * 1024 * 1024;

/** Replaces a file in one step, readable by its owner alone. A failure leaves the old file whole. */
export function writePrivate(path: string, data: string | Uint8Array): void {
  try {
    replaceFile(path, data, 0o600);
  } catch (error) {
    const next = codeOf(error) === 'ENOSPC' ? 'Free some disk space' : 'Check that its folder is writable';
    throw new HarnessError(
      'StoreError',
      `Could not save ${path} (${codeOf(error) ?? messageOf(error)}). ${next} and try again.`,
    );
  }
}

export interface JsonFileOptions<Schema extends z.ZodType<object>> {
  /** Must accept `{}`, which stands for a missing file. Use loose objects, so that unknown keys are kept. */
  schema: Schema;
  /** What to use in place of a damaged file, which is kept beside it. Without this, damage is a `StoreError`. */
  whenDamaged?: z.input<Schema>;
}

/** A versioned JSON file. Each read sees what is on disk, since people and the Python tool edit these too. */
export class JsonFile<Schema extends z.ZodType<object>> {
  static readonly version = 1;
  readonly path: string;
  /** Why the last read fell back on `whenDamaged`, if it did. */
  damage: string | undefined;
  readonly #options: JsonFileOptions<Schema>;
  #cached: { stamp: string; value: z.output<Schema> } | undefined;

  constructor(path: string, options: JsonFileOptions<Schema>) {
    this.path = path;
    this.#options = options;
  }

  /** The result is shared; change it through `update`. */
  read(): z.output<Schema> {
    const stat = statSync(this.path, { throwIfNoEntry: false });
    const stamp = stat ? `${stat.ino}:${stat.size}:${stat.ctimeMs}` : 'missing';
    if (this.#cached?.stamp !== stamp) this.#cached = { stamp, value: this.#load(stat?.size) };
    return this.#cached.value;
  }

  /** `change` edits a copy, which then replaces the file. */
  update(change: (draft: z.output<Schema>) => void): z.output<Schema> {
    const draft = structuredClone(this.read());
    change(draft);
    if (this.damage) copyFileSync(this.path, `${this.path}.damaged-${Date.now()}`);
    writePrivate(this.path, `${JSON.stringify({ version: JsonFile.version, ...draft }, null, 2)}\n`);
    this.#cached = undefined;
    return this.read();
  }

  #load(size: number | undefined): z.output<Schema> {
    const { schema, whenDamaged } = this.#options;
    this.damage = undefined;
    try {
      if ((size ?? 0) > MAX_BYTES) throw new Error('it is larger than 8 MB');
      const text = size ? new TextDecoder().decode(readFileSync(this.path)).trim() : '';
      const raw = JSON.parse(text || '{}');
      if (raw?.version > JsonFile.version) {
        throw new HarnessError(
          'StoreError',
          `${this.path} was saved by a newer Phone Harness. Update this one to open it.`,
        );
      }
      return schema.parse(raw);
    } catch (error) {
      if (error instanceof HarnessError) throw error;
      const cause = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, ' ') : messageOf(error);
      const problem = `${this.path} cannot be read: ${cause}. Mend it, or move it away to start afresh.`;
      if (whenDamaged === undefined) throw new HarnessError('StoreError', problem);
      this.damage = problem;
      return schema.parse(whenDamaged);
    }
  }
}
