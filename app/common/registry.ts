import type { Feature } from './feature.ts';

/** The features that this host runs. The host fills it in as it starts. */
export const registry = () => ({ features: [] as readonly Feature[] });
