import { ScrcpyVideoCodecId } from '@yume-chan/scrcpy';
import { WebCodecsVideoDecoder } from '@yume-chan/scrcpy-decoder-webcodecs';
import type { VideoPacket } from '../../app/phones/phone.ts';
import { jpegBlob } from '../design/browser-state.ts';

export const canPlayVideo = WebCodecsVideoDecoder.isSupported;

interface PainterListener {
  /** `shape` is the picture's width over its height. */
  drawn(shape: number): void;
  /** This browser cannot decode the phone's video. */
  videoFailed(): void;
}

/** Draws a phone's stills and H.264 video, in any mix, on one canvas. */
export class Painter {
  readonly #canvas: HTMLCanvasElement;
  readonly #listener: PainterListener;
  #video:
    | { decoder: WebCodecsVideoDecoder; writer: ReturnType<WebCodecsVideoDecoder['writable']['getWriter']> }
    | undefined;
  #closed = false;

  constructor(canvas: HTMLCanvasElement, listener: PainterListener) {
    this.#canvas = canvas;
    this.#listener = listener;
  }

  async paint(packet: VideoPacket): Promise<void> {
    if (packet.type === 'jpeg') {
      this.#endVideo();
      const bitmap = await createImageBitmap(jpegBlob(packet.data));
      this.#draw(bitmap, bitmap.width, bitmap.height);
      bitmap.close();
      return;
    }
    const { writer } = this.#video ?? this.#beginVideo();
    const { data } = packet;
    // A failed write also closes the writer, and is reported there.
    await writer
      .write(
        packet.type === 'h264' ? { type: 'data', keyframe: packet.keyframe, data } : { type: 'configuration', data },
      )
      .catch(() => {});
  }

  close(): void {
    this.#closed = true;
    this.#endVideo();
  }

  #beginVideo() {
    const decoder = new WebCodecsVideoDecoder({
      codec: ScrcpyVideoCodecId.H264,
      // Resizing clears a canvas, so that waits for the first frame of the new size.
      renderer: { setSize() {}, draw: (frame) => this.#draw(frame, frame.displayWidth, frame.displayHeight) },
    });
    this.#video = { decoder, writer: decoder.writable.getWriter() };
    this.#video.writer.closed.catch(() => this.#closed || this.#listener.videoFailed());
    return this.#video;
  }

  #endVideo(): void {
    this.#video?.decoder.dispose();
    this.#video = undefined;
  }

  #draw(picture: CanvasImageSource, width: number, height: number): void {
    if (this.#closed) return;
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext('2d', { alpha: false })?.drawImage(picture, 0, 0);
    this.#listener.drawn(width / height);
  }
}
