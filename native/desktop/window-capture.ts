import type { Picture } from './desktop.ts';

/** The window's own pixels, covered or not. Undefined when it is not on this Space. */
export async function captureOnScreen(id: number): Promise<Picture | undefined> {
  const { Window } = await import('node-screenshots');
  const image = await Window.all()
    .find((window) => window.id() === id)
    ?.captureImage();
  // Electron forbids buffers that lie outside its heap, hence the copy.
  return image && { rgba: image.toRawSync(true), width: image.width, height: image.height };
}
