// The host that a command starts when it finds none.
import { isError } from '../app/common/errors.ts';
import { sandboxes } from '../app/scripts/sandboxes.ts';
import { startOwnHost } from './own-process.ts';
import { reportError } from './report-error.ts';

try {
  await startOwnHost({ env: process.env, onDemand: true, prepare: (services) => services.use(sandboxes).warmUp() });
} catch (error) {
  // Losing the race to another command's host is as good as winning it.
  process.exit(isError(error) && error.data.running ? 0 : reportError(error));
}
