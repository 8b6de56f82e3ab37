import type { CliOptions } from 'electron-builder';
import { HarnessError } from '../../app/common/errors.ts';
import { packageFile, packageRoot } from '../../app/common/package-files.ts';
import { type Sources, stage } from './stage.ts';

/** What electron-builder.yml cannot say: the staging step, and whatever depends on the environment. */
export function builderOptions(env: NodeJS.ProcessEnv, sources: Sources, platform = process.platform) {
  const url = env.PHONE_HARNESS_RELEASE_URL;
  if (url && !url.startsWith('https://')) {
    throw new HarnessError(
      'BadArgument',
      'PHONE_HARNESS_RELEASE_URL must start with https://, as updates come from it.',
    );
  }
  return {
    projectDir: packageRoot,
    publish: 'never',
    // A deb has to name a home page.
    ...(platform === 'linux' && !url && { linux: ['tar.gz'] }),
    config: {
      publish: url ? { provider: 'generic', url, useMultipleRangeRequest: false } : null,
      extraMetadata: url ? { homepage: url } : {},
      // Flipping fuses breaks Electron's ad-hoc signature, without which an unsigned build cannot start on Apple silicon.
      electronFuses: { resetAdHocDarwinSignature: platform === 'darwin' },
      async beforeBuild({ platform: { nodeName, buildConfigurationKey }, arch }) {
        const folder = packageFile('.cache', 'package', `${buildConfigurationKey}-${arch}`);
        await stage(folder, { platform: nodeName, arch }, sources);
        // False tells electron-builder to leave node_modules to us.
        return false;
      },
    },
  } satisfies CliOptions;
}
