import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { HttpError, tryLater } from "./http-error";

export interface IntakeLimits {
  maxBodyBytes: number;
  maxConcurrent: number;
}

/** Reads a request's body, undoes gzip, and holds its share of the server's capacity until `use` is done. */
export type Intake = <T>(request: IncomingMessage, use: (body: Buffer) => Promise<T>) => Promise<T>;

/** Room for a body of the largest size both before and after gzip, and for small ones beside it. */
const BODIES_IN_MEMORY = 3;

export function createIntake({ maxBodyBytes, maxConcurrent }: IntakeLimits): Intake {
  let requests = 0;
  let bytesHeld = 0;

  const tooLarge = (when: string) =>
    new HttpError(
      413,
      "FAULTPATH_TOO_LARGE",
      `The body${when} is larger than ${maxBodyBytes / 2 ** 20} MB. Send it in parts, or raise --max-body-mb.`,
    );
  const busy = () => tryLater(429, "FAULTPATH_BUSY", "The server is taking in all that it can.");

  return async (request, use) => {
    if (Number(request.headers["content-length"]) > maxBodyBytes) throw tooLarge("");
    const encoding = request.headers["content-encoding"]?.toLowerCase() || "identity";
    if (encoding !== "identity" && encoding !== "gzip") {
      throw new HttpError(415, "FAULTPATH_UNSUPPORTED_ENCODING", "Content-Encoding must be gzip, or absent.");
    }
    if (requests >= maxConcurrent) throw busy();

    let share = 0;
    async function collect(stream: Readable, when: string, damage: string): Promise<Buffer> {
      const chunks: Buffer[] = [];
      let size = 0;
      try {
        // The connection must outlive a refusal, so that the sender hears of it.
        for await (const chunk of stream.iterator({ destroyOnReturn: stream !== request })) {
          size += chunk.length;
          share += chunk.length;
          bytesHeld += chunk.length;
          if (size > maxBodyBytes) throw tooLarge(when);
          if (bytesHeld > BODIES_IN_MEMORY * maxBodyBytes) throw busy();
          chunks.push(chunk);
        }
      } catch (error) {
        throw error instanceof HttpError ? error : new HttpError(400, "FAULTPATH_BAD_REQUEST", damage);
      }
      return Buffer.concat(chunks, size);
    }
    const gunzip = (bytes: Buffer) =>
      collect(
        createGunzip({ chunkSize: 128 * 1024 }).end(bytes),
        ", once unzipped,",
        "The body is not gzip data, or is cut short. Compress it again.",
      );

    requests++;
    try {
      let body = await collect(request, "", "The connection ended before the body did.");
      if (encoding === "gzip" && body.length > 0) body = await gunzip(body);
      // A .gz file comes with no header. It is opened here, where the limits apply.
      if (isGzip(body)) body = await gunzip(body);
      if (isGzip(body)) throw new HttpError(400, "FAULTPATH_BAD_REQUEST", "The file is zipped twice. Unzip it once.");
      return await use(body);
    } finally {
      requests--;
      bytesHeld -= share;
    }
  };
}

function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}
