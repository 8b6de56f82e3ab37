import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { net, protocol, session } from 'electron';
import { packageFile } from '../common/package-files.ts';

export const PAGES_URL = 'app://phone-harness/';

/** Before `ready`. A secure scheme is what gives the live view WebCodecs and the clipboard. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: 'app', privileges: { standard: true, secure: true } }]);
}

/** Serves the built renderer, whose index.html carries the content security policy, and grants it next to nothing. */
export function servePages(): void {
  const folder = packageFile('dist', 'renderer');
  protocol.handle('app', ({ url }) => {
    const file = join(folder, new URL(url).pathname);
    const ours = url.startsWith(PAGES_URL) && file.startsWith(folder + sep);
    return ours ? net.fetch(pathToFileURL(file).href) : new Response(null, { status: 404 });
  });

  const allowed = (permission: string) => permission === 'clipboard-sanitized-write';
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => allowed(permission));
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)));
  // On Windows and Linux the spell checker downloads dictionaries from Google, even when no window uses it.
  session.defaultSession.setSpellCheckerLanguages([]);
}
