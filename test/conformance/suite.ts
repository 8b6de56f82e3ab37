import { afterAll, beforeAll, beforeEach, describe } from 'vitest';
import { actingCases } from './acting.ts';
import { consentCases } from './consent.ts';
import { readingCases } from './reading.ts';
import { type Capabilities, type Rig, rigOf, type Started } from './rig.ts';

/** Holds one kind of phone to the helpers' contract, through the real host, by what happens on the device behind it. */
export function conformance(name: string, { start, can }: { start(): Promise<Started>; can: Capabilities }): void {
  describe(`conformance: ${name}`, { timeout: 180_000 }, () => {
    const rig = {} as Rig;
    let started: Started | undefined;
    beforeAll(async () => {
      started = await start();
      Object.assign(rig, await rigOf(started));
    }, 120_000);
    beforeEach(() => rig.reset());
    afterAll(async () => {
      await started?.host.close();
      await started?.stop?.();
    });
    readingCases(rig, can);
    actingCases(rig, can);
    consentCases(rig, can);
  });
}
