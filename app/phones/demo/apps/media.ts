import type { DemoApp, Page } from '../app.ts';
import { column, label, row, type View } from '../view.ts';
import { button, card, heading, input, list, quietButton } from '../widgets.ts';

const PHOTOS = 24;
const INKS: Record<string, string> = { Blue: '#2f55e4', Green: '#047857', Red: '#d0263c' };

/** No text anywhere, so only its pixels and geometry show that it moves. A double tap likes a photo. */
const feed: Page = {
  name: 'photos',
  build({ state }) {
    const heart: View = { icon: 'Heart', w: 40, h: 40, radius: 20, fill: '#e11d48', colour: '#fff', iconSize: 20 };
    const photos = Array.from({ length: PHOTOS }, (_, photo) =>
      column(
        {
          id: 'photo',
          photo,
          h: 200 + ((photo * 37) % 90),
          pad: [12, 12],
          radius: 22,
          align: 'end',
          onDoubleTap: () => state.likedPhotos.includes(photo) || state.likedPhotos.push(photo),
        },
        state.likedPhotos.includes(photo) && heart,
      ),
    );
    return column({}, list('feed', { pad: [8, 12], gap: 12 }, ...photos));
  },
};

/** One surface with nothing in the tree, as in a game. */
const board: Page = {
  name: 'sketch',
  build({ state: { sketch } }) {
    const inks = Object.entries(INKS).map(([name, fill]) => {
      const choose = () => {
        sketch.colour = name;
      };
      return button(name, 'ink', choose, { fill, grow: true, pad: [0, 0] });
    });
    const paper = card({
      grow: true,
      border: 'line',
      strokes: sketch.strokes.map(({ colour, points }) => ({
        colour: INKS[colour] ?? 'ink',
        points: points.map(({ x, y }) => ({ x: x * sketch.zoom, y: y * sketch.zoom })),
      })),
      onDraw(points) {
        const unzoomed = points.map(({ x, y }) => ({ x: x / sketch.zoom, y: y / sketch.zoom }));
        sketch.strokes.push({ colour: sketch.colour, points: unzoomed });
      },
      onPinch(factor) {
        sketch.zoom = Math.min(8, Math.max(0.25, sketch.zoom * factor));
      },
    });
    return column(
      { className: 'android.view.SurfaceView' },
      column(
        { grow: true, pixelsOnly: true },
        heading(
          'Sketch',
          row(
            { pad: [0, 8] },
            quietButton('Start over', 'clear', () => sketch.strokes.splice(0)),
          ),
        ),
        column(
          { grow: true, pad: [8, 16], gap: 14 },
          paper,
          label(`Drawing in ${sketch.colour.toLowerCase()}`, { colour: 'muted', centred: true }),
          row({ gap: 10 }, ...inks),
        ),
      ),
    );
  },
};

function webPage(url: string): Page {
  let shown = url;
  return {
    name: 'browser',
    values: { url_bar: url },
    build(ui) {
      const go = () => {
        shown = ui.value('url_bar');
        ui.state.visited.push(shown);
      };
      return column(
        { pad: [8, 16], gap: 16 },
        input('url_bar', { hint: 'Search or type web address', onEnter: go }, { radius: 25, size: 15 }),
        list(
          'web_view',
          { className: 'android.webkit.WebView', gap: 12 },
          { photo: shown.length, h: 200, radius: 22 },
          label(shown ? 'Example page' : 'New tab', { size: 26, weight: 700 }),
          label('The demo phone is offline, so every address leads here.', { colour: 'muted', lines: 3 }),
        ),
      );
    },
  };
}

export const photos: DemoApp = {
  id: 'com.example.photos',
  label: 'Photos',
  system: false,
  icon: 'Image',
  tint: ['#fdba74', '#f43f5e'],
  open: () => feed,
};

export const sketch: DemoApp = {
  id: 'com.example.sketch',
  label: 'Sketch',
  system: false,
  icon: 'Palette',
  tint: ['#d8b4fe', '#7c3aed'],
  open: () => board,
};

export const browser: DemoApp = {
  id: 'com.android.chrome',
  label: 'Browser',
  system: true,
  icon: 'Compass',
  tint: ['#67e8f9', '#0284c7'],
  open: (link) => webPage(link ?? ''),
};
