import type { System } from '../../../native/desktop/desktop.ts';
import { HarnessError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import type { PhoneKind } from '../phone.ts';
import { mirror } from './mirror.ts';
import { MIRRORED, mirroredPhone } from './phone.ts';
import { mirroringMemory } from './settings.ts';

/** Why this computer cannot mirror an iPhone at all; undefined if it can. */
export function unfit({ macOS, installed }: System): string | undefined {
  if (macOS === null) return 'iPhone Mirroring needs a Mac, and this computer is not one.';
  if (Number.parseInt(macOS, 10) < 15) return `iPhone Mirroring needs macOS 15 or later, and this Mac has ${macOS}.`;
  return installed ? undefined : 'This Mac does not have the iPhone Mirroring app.';
}

export const OTHER_WAYS = 'Use PHONE_HARNESS_PLATFORM=wda for an iPhone that runs WebDriverAgent, or a cloud iPhone.';

export function mirroringKind(services: Services): PhoneKind {
  const window = services.use(mirror);
  return {
    platforms: ['ios', 'iphone', 'ipad'],
    async open() {
      const why = unfit(await window.system());
      if (why) throw new HarnessError('SetupError', `${why} ${OTHER_WAYS}`);
      return services.use(mirroredPhone);
    },
    async list() {
      if (!services.use(mirroringMemory).read().paired || unfit(await window.system())) return [];
      return [{ ...MIRRORED, state: (await window.look()).state }];
    },
  };
}
