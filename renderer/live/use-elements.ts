import { type RefObject, useEffect, useState } from 'react';
import { messageOf } from '../../app/common/errors.ts';
import type { Commands } from '../../app/host/owner-api.ts';
import { command } from '../bridge/client.ts';

const LOOK_MS = 400;

export interface Elements {
  reading?: Commands['live.elements']['result'];
  problem?: string;
}

/** What is on the screen, from the tree or by OCR. It is read only while wanted, and again only after a new picture. */
export function useElements(phone: string, ocr: boolean, wanted: boolean, drawn: RefObject<number>): Elements {
  const [elements, setElements] = useState<Elements>({});
  useEffect(() => {
    if (!wanted) return;
    const controller = new AbortController();
    let readAt = -1;
    let timer: ReturnType<typeof setTimeout>;
    async function look() {
      if (readAt !== drawn.current) {
        readAt = drawn.current;
        await command('live.elements', { phone, ocr }, controller.signal).then(
          (reading) => setElements({ reading }),
          (error) => setElements({ problem: messageOf(error) }),
        );
      }
      if (!controller.signal.aborted) timer = setTimeout(look, LOOK_MS);
    }
    void look();
    return () => {
      controller.abort();
      clearTimeout(timer);
      setElements({});
    };
  }, [phone, ocr, wanted, drawn]);
  return elements;
}
