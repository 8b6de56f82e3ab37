import { type RefObject, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../app/common/errors.ts';
import type { Bounds } from '../../app/screen/model.ts';
import { stream } from '../bridge/client.ts';
import { useVisible } from '../design/browser-state.ts';
import { canPlayVideo, Painter } from './painter.ts';

const RETRY_MS = 2000;

interface Pictures {
  canvas: RefObject<HTMLCanvasElement | null>;
  /** How many pictures have been drawn. */
  drawn: RefObject<number>;
  /** Set once the canvas shows the phone. */
  shown?: { bounds: Bounds; shape: number };
  problem?: string;
}

/** Keeps a canvas showing a phone. While the window is out of sight, the host is asked for nothing. */
export function usePictures(phone: string): Pictures {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef(0);
  const visible = useVisible();
  const [video, setVideo] = useState(canPlayVideo);
  const [state, setState] = useState<Pick<Pictures, 'shown' | 'problem'>>({});

  useEffect(() => {
    if (!visible || !canvas.current) return;
    const controller = new AbortController();
    let bounds: Bounds;
    let retry: ReturnType<typeof setTimeout>;
    const painter = new Painter(canvas.current, {
      drawn(shape) {
        drawn.current++;
        const next = { shown: { bounds, shape } };
        setState((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
      },
      videoFailed: () => setVideo(false),
    });
    async function watch() {
      try {
        await stream('live.pictures', { phone, video }, controller.signal, (picture) => {
          bounds = picture.bounds;
          return painter.paint(picture);
        });
      } catch (error) {
        setState({ problem: messageOf(error) });
      }
      if (!controller.signal.aborted) retry = setTimeout(watch, RETRY_MS);
    }
    void watch();
    return () => {
      controller.abort();
      clearTimeout(retry);
      painter.close();
    };
  }, [phone, video, visible]);

  return { canvas, drawn, ...state };
}
