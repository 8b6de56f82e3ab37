import { readFileSync, statSync } from 'node:fs';
import { z } from 'zod';
import { decodeText } from '../common/decode-text.ts';
import { codeOf, HarnessError, messageOf } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import { replaceFile } from '../common/replace-file.ts';

const MAX_BYTES = 8 * 1024 * 1024;

function notSaved(path: string, error: unknown): HarnessError {
  const cause = codeOf(error) ?? messageOf(error);
  const next = /ENOSPC|EDQUOT|EFBIG/.test(cause) ? 'Free some disk space' : 'Check that it and its folder are writable';
  return new HarnessError('StoreError', `Could not save ${path} (${cause}). ${next} and try again.`);
}

/** Replaces a file in one step, readable by its owner alone. A failure leaves the old file whole. */
export function writePrivate(path: string, data: string | Uint8Array): void {
  try {
    replaceFile(path, data, 0o600);
  } catch (error) {
    throw notSaved(path, error);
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
    try {
      const stat = statSync(this.path, { throwIfNoEntry: false });
      const stamp = stat ? `${stat.ino}:${stat.size}:${stat.ctimeMs}` : 'missing';
      if (this.#cached?.stamp !== stamp) this.#cached = { stamp, value: this.#load(stat?.size ?? 0) };
      this.damage = undefined;
      return this.#cached.value;
    } catch (error) {
      if (error instanceof HarnessError) throw error;
      const { schema, whenDamaged } = this.#options;
      const cause = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, ' ') : messageOf(error);
      const problem = `${this.path} cannot be read: ${inertLine(cause, 300)}. Mend it, or move it away to start afresh.`;
      if (whenDamaged === undefined) throw new HarnessError('StoreError', problem);
      this.damage = problem;
      return schema.parse(whenDamaged);
    }
  }

  /** `change` edits a copy, which then replaces the file. */
  update(change: (draft: z.output<Schema>) => void): z.output<Schema> {
    const draft = structuredClone(this.read());
    change(draft);
    const text = `${JSON.stringify({ version: JsonFile.version, ...draft }, null, 2)}\n`;
    if (Buffer.byteLength(text) > MAX_BYTES)
      throw new HarnessError('LimitExceeded', `${this.path} would be larger than 8 MB, so it was left as it is.`);
    if (this.damage) this.#keepDamaged();
    writePrivate(this.path, text);
    this.#cached = undefined;
    return this.read();
  }

  #keepDamaged(): void {
    try {
      replaceFile(`${this.path}.damaged-${Date.now()}`, readFileSync(this.path), 0o600);
    } catch (error) {
      throw notSaved(this.path, error);
    }
  }

  #load(size: number): z.output<Schema> {
    if (size > MAX_BYTES) throw new Error('it is larger than 8 MB');
    const raw = JSON.parse((size && decodeText(readFileSync(this.path)).trim()) || '{}');
    if (raw?.version > JsonFile.version)
      throw new HarnessError(
        'StoreError',
        `${this.path} was saved by a newer Phone Harness. Update this one to open it.`,
      );
    return this.#options.schema.parse(raw);
  }
}
