import { type RefObject, useEffect, useLayoutEffect, useRef } from 'react';

/** A pause this long shows that the person has stopped typing. */
const QUIET_MS = 1500;
const NOT_TYPING = /^(Enter|Escape|Tab|Shift|Control|Alt|Meta|CapsLock|Arrow\w+|Page\w+|Home|End)$/;

const isWithin = (selector: string, { target }: Event) =>
  target instanceof Element && target.closest(selector) !== null;

/** `performance.now()` when the person last typed in the page, outside any prompt. */
export function useTypedAt(): RefObject<number> {
  const typedAt = useRef(Number.NEGATIVE_INFINITY);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (!NOT_TYPING.test(event.key) && !isWithin('.prompt', event)) typedAt.current = performance.now();
    }
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  }, []);
  return typedAt;
}

/**
 * A prompt takes the keyboard from whatever the person was typing in. Until they turn to it, by a click or by Tab,
 * Space presses nothing, and Enter, Escape and Tab count only once it is armed and the typing has stopped.
 */
export function useNoStrayKeys(armed: boolean, typedAt: RefObject<number>): void {
  const turnedTo = useRef(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    function onKeyDown(event: KeyboardEvent) {
      if (turnedTo.current || isWithin('.prompt input', event)) return;
      const shortcut = (event.metaKey || event.ctrlKey) && event.key.length === 1 && event.key !== ' ';
      if (shortcut) return;
      if (!NOT_TYPING.test(event.key)) typedAt.current = performance.now();
      if (armed && performance.now() - typedAt.current >= QUIET_MS) turnedTo.current = event.key === 'Tab';
      else {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
    }
    addEventListener('keydown', onKeyDown, options);
    // Some browsers press a button on the release of Space, whatever became of its press.
    addEventListener('keyup', (event) => event.key === ' ' && !turnedTo.current && event.preventDefault(), options);
    addEventListener(
      'pointerdown',
      (event) => {
        turnedTo.current ||= isWithin('.prompt', event);
      },
      options,
    );
    return () => listening.abort();
  }, [armed, typedAt]);
}
