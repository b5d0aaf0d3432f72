// A browser can seek in a video, and Safari can play it, only if it gets the part that it asks for.

/** The part of a kept file that a request's Range header names, or all of it. */
export async function partOf(response: Response, request: Request): Promise<Response> {
  const [, first = "", last = ""] = /^bytes=(\d*)-(\d*)$/.exec(request.headers.get("Range") ?? "") ?? [];
  if (first === "" && last === "") return response;
  const file = await response.blob();
  // With no first byte, the range names so many bytes at the end.
  const start = first === "" ? Math.max(0, file.size - Number(last)) : Number(first);
  const end = first === "" || last === "" ? file.size : Math.min(file.size, Number(last) + 1);
  if (start >= end) return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${file.size}` } });
  const headers = new Headers(response.headers);
  headers.set("Content-Range", `bytes ${start}-${end - 1}/${file.size}`);
  headers.set("Content-Length", String(end - start));
  return new Response(file.slice(start, end), { status: 206, headers });
}
