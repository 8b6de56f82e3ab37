import { join } from 'node:path';
import { z } from 'zod';
import { HarnessError } from '../common/errors.ts';
import type { Services } from '../common/services.ts';
import { JsonFile } from './json-file.ts';

const schema = z.looseObject({
  secrets: z.record(z.string(), z.object({ sealed: z.boolean(), value: z.string() })).default({}),
});

/** Named secrets: sealed by the system keychain in the desktop app, and in an owner-only file either way. */
export function secrets({ paths, shell }: Services) {
  const file = new JsonFile(join(paths.config, 'secrets.json'), { schema });
  return {
    async get(name: string): Promise<string | undefined> {
      const all = file.read().secrets;
      const entry = Object.hasOwn(all, name) ? all[name] : undefined;
      if (!entry?.sealed) return entry?.value;
      if (shell.vault) return shell.vault.unseal(Buffer.from(entry.value, 'base64'));
      throw new HarnessError(
        'StoreError',
        `The desktop app keeps "${name}" in the system keychain. Open the app to use it.`,
      );
    },
    async set(name: string, value: string): Promise<void> {
      const sealed = (await shell.vault?.seal(value))?.toString('base64');
      file.update((draft) => {
        draft.secrets[name] = { sealed: sealed !== undefined, value: sealed ?? value };
      });
    },
    delete(name: string): void {
      file.update((draft) => delete draft.secrets[name]);
    },
  };
}
