import { demoPhones } from '../../app/phones/demo/kind.ts';

export const deviceOf = (host, name = '') => host.services.use(demoPhones).device(name, { animationMs: 0 });

/** Leaves a draft in the chat with Sam, one tap from being sent. */
export const DRAFT = `await openApp('Messages', { fresh: true }); await tapText('Sam'); await tapText('Message'); await typeText('On my way');`;
