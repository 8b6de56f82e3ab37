import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { type ErrorName, toErrorRecord } from '../common/errors.ts';

export interface Image {
  mimeType: string;
  bytes: Uint8Array;
}

const OBSERVE = 'Call phone_observe to see the screen as it is now.';

const SUGGESTIONS: Partial<Record<ErrorName, string>> = {
  BadArgument: "Correct the arguments; the tool's schema lists them.",
  ConsentDenied: 'Do not try another way round. Tell the owner what you wanted to do, or call phone_ask_human.',
  ElementNotFoundError: `${OBSERVE} It may need a scroll: phone_walk_list takes until_text.`,
  AmbiguousTargetError: "Pass one candidate's index with observation_generation.",
  MissingObservationGeneration: 'Pass the observation_generation of the list that the index came from.',
  StaleObservationError: OBSERVE,
  AssertionFailedError: `${OBSERVE} Any action was sent, so do not repeat it blindly.`,
  ActionTimeoutError: OBSERVE,
  DeviceDisconnectedError: 'Call phone_list, and ask the owner to connect the phone.',
  Unsupported: 'phone_health_check lists what this phone can do.',
};

/** Compact JSON in one text block, then the result's `images` as image content. */
export function resultContent(result: unknown): CallToolResult {
  const isRecord = typeof result === 'object' && result !== null && !Array.isArray(result);
  const { images = [], ...fields } = (isRecord ? result : { status: 'success', result }) as { images?: Image[] };
  const pictures = images.map(({ mimeType, bytes }) => ({
    type: 'image' as const,
    mimeType,
    data: Buffer.from(bytes).toString('base64'),
  }));
  return { content: [{ type: 'text', text: JSON.stringify(fields) }, ...pictures] };
}

export function errorContent(error: unknown): CallToolResult {
  const { name, message, data } = toErrorRecord(error);
  // After any other no, such as a prompt that expired, the message itself says when to try again.
  const final = name !== 'ConsentDenied' || data?.reason === 'denied' || data?.reason === 'refused';
  const suggestions = [(final && SUGGESTIONS[name]) || 'Follow the message, or tell the owner what it says.'];
  return { ...resultContent({ error: name, message, ...data, suggestions }), isError: true };
}
