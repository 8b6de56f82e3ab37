import { expect, test } from 'vitest';
import { expectDenied, hosts } from '../consent/support.ts';
import { TASKS } from './trial.ts';

const start = hosts();

/** A host with the saved flow "Tell", which sends "On my way". */
async function withFlow() {
  const host = await start();
  const agent = host.session();
  const allowed = host.owner.answer('once');
  for (const [name, args] of TASKS.message) await agent.call(name, args);
  await allowed;
  await agent.call('save_flow', { name: 'Tell' });
  host.device.reset();
  await agent.call('step', { step: 'Telling Sam' });
  return Object.assign(host, { agent });
}

test("a replay puts no typed text in the log, and gives the agent's own step back", async () => {
  const { agent, owner, log } = await withFlow();
  await Promise.all([agent.call('replay', { flow: 'Tell' }), owner.answer('once')]);
  const logged = JSON.stringify(await log());
  expect(logged).toContain('"step":"Type text"');
  expect(logged).not.toContain('On my way');
  expect(agent.agent.step).toBe('Telling Sam');
});

test('so does a replay that fails, and a crawl', async () => {
  const { agent, owner } = await withFlow();
  await Promise.all([expectDenied(agent.call('replay', { flow: 'Tell' }), 'denied'), owner.answer('deny')]);
  expect(agent.agent.step).toBe('Telling Sam');
  await agent.call('crawl', { package: 'Settings', budget: 1 });
  expect(agent.agent.step).toBe('Telling Sam');
});

test("the owner's own run is not asked about as a script, though its risky steps are", async () => {
  const { agent, owner, device } = await withFlow();
  await agent.close();
  await owner.command('consent.setPolicy', { mode: 'ask-scripts' });
  await owner.command('flows.run', { id: 'tell', phone: 'demo' });
  expect(await owner.answer('once')).toMatchObject({ kind: 'send' });
  await owner.topic('flows.latest', ({ run }) => run.state === 'done');
  expect(device.state.sent).toHaveLength(1);
});
