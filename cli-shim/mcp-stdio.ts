export async function serveMcpOnStdio(): Promise<number> {
  return 1;
}
