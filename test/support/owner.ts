import { fromErrorRecord } from '../../app/common/errors.ts';
import { sleep } from '../../app/common/time.ts';

/** The owner at their window, through the same bridge that the renderer uses. */
export function attachOwner(host, role = 'page') {
  const listeners = new Map();
  const link = host.connectWindow(role, (message) => listeners.get(message.id)?.(message));
  let lastId = 0;

  function open(type, name, args, onItem) {
    const id = ++lastId;
    const cancel = () => link.receive({ type: 'cancel', id });
    const done = new Promise((resolve, reject) => {
      listeners.set(id, (message) => {
        if (message.type === 'item') onItem(message.value, { cancel, more: () => link.receive({ type: 'more', id }) });
        else if (message.type === 'done') resolve(message.value);
        else reject(fromErrorRecord(message.error));
      });
      link.receive({ type, id, name, args });
    });
    return { done, cancel };
  }

  const first = (type, name, args, test) =>
    new Promise((resolve, reject) => {
      open(type, name, args, (value, { cancel, more }) => {
        const found = test(value);
        if (!found) return more();
        cancel();
        resolve(found === true ? value : found);
      }).done.catch(reject);
    });

  const owner = {
    closed: false,
    command: (name, args = {}) => open('command', name, args).done,
    /** A topic's state once `test` accepts it; or what `test` returned, unless that is `true`. */
    topic: (name, test = () => true) => first('topic', name, {}, test),
    /** The first item of a stream that `test` accepts. */
    stream: (name, args, test = () => true) => first('stream', name, args, test),
    nextPrompt: () => owner.topic('consent.prompts', ({ prompts }) => prompts[0]),
    /** Answers the next prompt with `once`, `grant` or `deny`, as soon as that counts, and gives the prompt. */
    async answer(choice, note) {
      const prompt = await owner.nextPrompt();
      const waiting = async () => (await owner.topic('consent.prompts')).prompts.some(({ id }) => id === prompt.id);
      while (!(await owner.command('consent.answer', { id: prompt.id, choice, note })) && (await waiting()))
        await sleep(50);
      return prompt;
    },
    /** Answers every prompt so until the owner leaves. Gives the list that they are added to. */
    answerAll(choice) {
      const answered = [];
      (async () => {
        while (!owner.closed) answered.push(await owner.answer(choice));
      })();
      return answered;
    },
    close() {
      owner.closed = true;
      link.close();
    },
  };
  return owner;
}
