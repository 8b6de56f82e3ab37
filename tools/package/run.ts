// Builds this system's installers into release/.
import { build } from 'electron-builder';
import { isError } from '../../app/common/errors.ts';
import { scrcpyServer } from '../../app/phones/android/scrcpy/release.ts';
import { builderOptions } from './options.ts';

// CI passes a secret that is not set as an empty string, which electron-builder would take for a certificate's path.
for (const [name, value] of Object.entries(process.env)) if (value === '') delete process.env[name];

try {
  const nodeMirror = process.env.NODEJS_ORG_MIRROR ?? 'https://nodejs.org/dist';
  await build(builderOptions(process.env, { nodeMirror, scrcpy: scrcpyServer }));
} catch (error) {
  if (!isError(error)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
