import { expect, test } from 'vitest';
import { serve } from '../simulators/reader/requests.ts';
import transcripts from './transcripts.json';

const codeOf = (character) => (/\d/.test(character) ? 7 + Number(character) : 29 + character.charCodeAt(0) - 97);

function stageOf(given) {
  const input = [];
  const { text = '', selection = [text.length, text.length], keysOnly, maxLength, ...rest } = given.field ?? {};
  let [start, end] = selection;
  const field = given.field && {
    ...rest,
    text,
    allSelected: text !== '' && end - start === text.length,
    setText(next) {
      if (!keysOnly) field.text = next.slice(0, maxLength);
      return !keysOnly;
    },
    moveToEnd() {
      start = end = field.text.length;
    },
  };
  return {
    input,
    size: () => ({ width: 100, height: 200 }),
    locked: () => given.locked ?? false,
    awake: () => given.awake ?? true,
    denied: () => given.denied ?? false,
    windows: () => given.windows,
    field: () => field,
    touch: (action, fingers) => input.push([action, ...fingers].join(' ')),
    key: (code) => input.push(`key ${code}`),
    typeKeys(keys) {
      if (field) field.text = field.text.slice(0, start) + keys + field.text.slice(end);
      else input.push(...[...keys].map((key) => `key ${codeOf(key)}`));
    },
    still: async () => undefined,
  };
}

test.each(transcripts)('the simulated reader answers as the Java one: $name', async (transcript) => {
  const stage = stageOf(transcript.given);
  const reply = await serve(stage, transcript.send, async () => {}).catch(({ code, message }) => ({
    error: code,
    message,
  }));
  expect(reply).toEqual(transcript.reply);
  expect(stage.input).toEqual(transcript.input ?? []);
  expect(stage.field()?.text).toBe(transcript.holds);
});
