import { expect, test } from 'vitest';
import { cloudRig } from './rig.ts';

const rig = cloudRig();

test('a no gives the question last and whole, in no quotes', async () => {
  const { result } = await rig.answered('deny', 'cloud_phone_reset', { yes: true });
  expect(result.message).toBe(
    'Did not get a yes. The owner said no. Do not try another way; tell them what is left undone. The question: Wipe your saved cloud Android?',
  );
});
