import { useRef } from 'react';
import type { Bounds, Point } from '../../app/screen/model.ts';
import { useTopic } from '../bridge/hooks.ts';
import { styleAt, styleOver } from './geometry.ts';
import type { Elements } from './use-elements.ts';

export function Boxes({ reading, source }: Elements & { source: 'tree' | 'pixels' }) {
  return reading?.elements
    .filter((item) => item.source === source)
    .map((item, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: boxes hold no state, and two can be alike.
      <span key={index} className={`box ${source}`} style={styleOver(item.rect, reading.bounds)} />
    ));
}

/** A finger's path, with a dot where it ends. */
export function Stroke({ points, bounds }: { points: Point[]; bounds: Bounds }) {
  const end = points.at(-1);
  return (
    <>
      <svg className="stroke" viewBox={`${bounds.x} ${bounds.y} ${bounds.w} ${bounds.h}`} aria-hidden="true">
        <polyline points={points.map(({ x, y }) => `${x},${y}`).join(' ')} />
      </svg>
      {end && <span className="finger" style={styleAt(end, bounds)} />}
    </>
  );
}

/** Where an agent has just touched. A touch from before the view opened is not played again. */
export function TapMarker({ phone, bounds }: { phone: string; bounds: Bounds }) {
  const topic = useTopic('live.mark');
  const before = useRef<number>(undefined);
  if (topic) before.current ??= topic.last?.serial ?? 0;
  const mark = topic?.last;
  if (mark?.phone !== phone || mark.serial === before.current) return null;
  return (
    <div key={mark.serial} className="mark">
      <Stroke points={mark.points} bounds={bounds} />
    </div>
  );
}
