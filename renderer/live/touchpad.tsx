import { type KeyboardEvent, type PointerEvent, useRef, useState, type WheelEvent } from 'react';
import { type Bounds, centreOf, type Point, rectOf } from '../../app/screen/model.ts';
import { pointUnder } from './geometry.ts';
import { Stroke } from './overlays.tsx';
import { gestureOf, type OwnerInput } from './owner-input.ts';

/** How far the mouse may wander, in pixels, and still have clicked. */
const SLOP_PX = 6;
const LINE_PX = 32;

const KEYS: Record<string, string> = {
  Enter: 'enter',
  Backspace: 'backspace',
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
};
const PAGES: Record<string, number> = { PageUp: 0.5, PageDown: -0.5 };

interface TouchpadProps {
  bounds: Bounds;
  input: OwnerInput;
  /** A mirrored phone would otherwise take each letter through the Mac's clipboard. */
  keystrokes: boolean;
}

/** Lies over the picture and passes the mouse and keyboard to the phone. It is a text area so that paste and IMEs work. */
export function Touchpad({ bounds, input, keystrokes }: TouchpadProps) {
  const press = useRef<{ x: number; y: number; at: number; from: Point }>(undefined);
  const [drag, setDrag] = useState<[Point, Point]>();
  const pointOf = (event: PointerEvent | WheelEvent) =>
    pointUnder(event, event.currentTarget.getBoundingClientRect(), bounds);
  const moved = (event: PointerEvent, start: Point) =>
    Math.hypot(event.clientX - start.x, event.clientY - start.y) > SLOP_PX;

  function onPointerDown(event: PointerEvent) {
    if (event.button !== 0 || !event.isPrimary) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    press.current = { x: event.clientX, y: event.clientY, at: event.timeStamp, from: pointOf(event) };
  }

  function onPointerMove(event: PointerEvent) {
    const start = press.current;
    if (start && (drag || moved(event, start))) setDrag([start.from, pointOf(event)]);
  }

  function onPointerUp(event: PointerEvent) {
    const start = press.current;
    if (!start) return;
    const dragged = moved(event, start);
    // A drag that came back to where it began has been thought better of.
    if (dragged || !drag)
      input.send(gestureOf(start.from, dragged ? pointOf(event) : undefined, event.timeStamp - start.at));
  }

  function letGo() {
    press.current = undefined;
    setDrag(undefined);
  }

  function onWheel(event: WheelEvent) {
    if (event.ctrlKey) return;
    const scale = (-(event.deltaMode === 0 ? 1 : LINE_PX) * bounds.h) / event.currentTarget.clientHeight;
    input.scroll(pointOf(event), { x: event.deltaX * scale, y: event.deltaY * scale }, bounds);
  }

  function onKeyDown(event: KeyboardEvent) {
    const [combo, pages] = [KEYS[event.key], PAGES[event.key]];
    if (event.nativeEvent.isComposing || !(combo || pages)) return;
    event.preventDefault();
    if (combo) input.send({ type: 'key', combo });
    if (pages) input.scroll(centreOf(rectOf(bounds)), { x: 0, y: pages * bounds.h }, bounds);
  }

  function sendText(area: HTMLTextAreaElement) {
    if (area.value) input.send({ type: 'text', text: area.value, keystrokes });
    area.value = '';
  }

  return (
    <>
      <textarea
        className="touchpad"
        aria-label="Phone screen"
        aria-description="What you type here goes to the phone. Page Up and Page Down scroll it. To tap by keyboard, use Inspect."
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onLostPointerCapture={letGo}
        onWheel={onWheel}
        onKeyDown={onKeyDown}
        onInput={(event) => event.nativeEvent.isComposing || sendText(event.currentTarget)}
        onCompositionEnd={(event) => sendText(event.currentTarget)}
      />
      {drag && <Stroke points={drag} bounds={bounds} />}
    </>
  );
}
