import { dispatcher } from '../../calls/dispatcher.ts';
import { isError } from '../../common/errors.ts';
import type { GuideStage } from '../../common/guide.ts';
import type { Services } from '../../common/services.ts';
import { gate } from '../../consent/services.ts';
import type { Phone } from '../../phones/phone.ts';

const AGENT = {
  identity: 'set-up',
  name: 'Phone Harness',
  via: 'flow',
  task: 'Check that your phone works',
  step: '',
} as const;

/** Goes to the home screen and reads it, as an agent would. */
async function harmlessTest(services: Services, stage: GuideStage, phone: Phone): Promise<string | undefined> {
  let problem: string | undefined;
  for (;;) {
    const { button } = await stage.ask({
      id: 'test',
      title: `${phone.info.label} is connected`,
      body: 'May we try it? We will go to the home screen and read what is on it. Nothing is opened, sent or changed.',
      illustration: 'test',
      problem,
      buttons: [
        { id: 'test', label: problem ? 'Try again' : 'Run the test', style: 'primary' },
        { id: 'skip', label: 'Skip the test', style: 'link' },
      ],
    });
    if (button === 'skip') return undefined;
    stage.show({
      id: 'testing',
      title: 'Trying your phone',
      body: 'Watch it go to the home screen.',
      illustration: 'test',
      waitingFor: 'Reading the screen',
    });
    const session = services.use(dispatcher).session({ agent: { ...AGENT }, selector: { id: phone.info.id } });
    try {
      await session.call('ensure_device', {}, stage);
      await session.call('home', {}, stage);
      const labels = (await session.call('screen', {}, stage)) as unknown[];
      if (labels.length > 0) return `It works: we read ${labels.length} labels on the home screen.`;
      problem = 'The screen looks blank. Wake and unlock the phone, then try again.';
    } catch (error) {
      if (!isError(error) || stage.signal.aborted) throw error;
      problem = error.message;
    } finally {
      await session.close();
    }
  }
}

async function practicePrompt(services: Services, stage: GuideStage, passed: string | undefined): Promise<string> {
  const step = {
    id: 'practice',
    title: 'You have the last word',
    body: `${passed ?? ''} Before an agent sends, buys or deletes anything, a window asks you first. Try one now. It is only practice, and nothing will be sent.`.trim(),
    illustration: 'approve',
  } as const;
  await stage.ask({ ...step, buttons: [{ id: 'practise', label: 'Show me', style: 'primary' }] });
  stage.show({ ...step, id: 'practising', waitingFor: 'Waiting for your answer' });
  try {
    await services.use(gate).confirm({
      agent: { ...AGENT, task: 'Show you how approving works' },
      kind: 'practice',
      sentence: 'Send “On my way” in Messages?',
      detail: 'This is practice. Nothing is sent, whichever you choose.',
      signal: stage.signal,
    });
    return 'You allowed that one, so a real agent would have gone ahead.';
  } catch (error) {
    if (!isError(error, 'ConsentDenied')) throw error;
    return 'That counted as no, so a real agent would have been stopped.';
  }
}

/** How every path ends: a test that the person agrees to, then a practice prompt. Gives a line on how that went. */
export async function rehearse(services: Services, stage: GuideStage, phone: Phone): Promise<string> {
  return practicePrompt(services, stage, await harmlessTest(services, stage, phone));
}
