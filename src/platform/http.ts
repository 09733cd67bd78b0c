// The one place where Rouse opens a connection.
import { concatenate } from "./stdio.ts";

interface HttpAnswer {
  status: number;
  location?: string;
  /** Undefined when it is longer than the limit. */
  body?: Uint8Array;
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/.test(hostname);
}

/** One GET that follows no redirect and stops reading past `limit` bytes. Its errors may quote the server. */
export async function get(url: URL, limit: number, signal: AbortSignal): Promise<HttpAnswer> {
  // Plain HTTP is safe only while it stays on this machine, and the runtime would hand it to a configured proxy.
  if (isLoopback(url)) Deno.env.set("NO_PROXY", url.hostname.replace(/[[\]]/g, ""));
  const headers = { "accept": "text/plain", "accept-encoding": "identity", "user-agent": "rouse" };
  const response = await fetch(url, { headers, redirect: "manual", signal });
  const answer = { status: response.status, location: response.headers.get("location") ?? undefined };
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > limit) return answer;
    chunks.push(chunk);
  }
  return { ...answer, body: concatenate(chunks) };
}
