import { addAbortSignal, Readable } from 'node:stream';
import type { Services } from '../../../common/services.ts';
import type { VideoPacket } from '../../phone.ts';
import type { AdbLink } from '../link.ts';
import { type ScrcpySession, startScrcpy } from './server.ts';

type WebStream = Parameters<ScrcpySession['options']['parseVideoStreamMetadata']>[0];

/** H.264 until the signal aborts. A turn of the phone brings a new configuration packet, which has the new size. */
export async function* streamVideo(link: AdbLink, services: Services, signal: AbortSignal): AsyncIterable<VideoPacket> {
  const { socket, options, failure, close } = await startScrcpy(link, services, 'video', signal);
  try {
    const { ScrcpyVideoCodecId } = await import('@yume-chan/scrcpy');
    const bytes = Readable.toWeb(addAbortSignal(signal, socket)) as unknown as WebStream;
    const { stream, metadata } = await options.parseVideoStreamMetadata(bytes);
    if (metadata.codec !== ScrcpyVideoCodecId.H264) throw failure();
    for await (const packet of stream.pipeThrough(options.createMediaStreamTransformer())) {
      yield packet.type === 'configuration'
        ? { type: 'h264-config', data: packet.data }
        : { type: 'h264', keyframe: packet.keyframe === true, data: packet.data };
    }
    throw failure();
  } catch {
    if (!signal.aborted) throw failure();
  } finally {
    close();
  }
}
