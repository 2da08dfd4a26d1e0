import type { Progress } from "@faultpath/formats/node";

const QUIET_MS = 400;
const FRAME_MS = 100;
const CELLS = 24;

interface Screen {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

const megabytes = (bytes: number) => (bytes / 2 ** 20).toFixed(0);

/** A bar on one line of a terminal. It draws nothing for a short job, or on anything but a terminal. */
export class ProgressBar {
  private nextFrame: number | undefined;
  private drawn = false;

  constructor(private readonly screen?: Screen) {}

  update({ bytes, totalBytes }: Progress): void {
    if (!this.screen?.isTTY || process.env.TERM === "dumb") return;
    const now = Date.now();
    this.nextFrame ??= now + QUIET_MS;
    if (now < this.nextFrame) return;
    this.nextFrame = now + FRAME_MS;
    const done = totalBytes ? Math.min(1, bytes / totalBytes) : 0;
    const bar = "#".repeat(Math.round(done * CELLS)).padEnd(CELLS, "-");
    const line = totalBytes
      ? `[${bar}] ${Math.floor(done * 100)}%  ${megabytes(bytes)} of ${megabytes(totalBytes)} MB`
      : `${megabytes(bytes)} MB read`;
    this.screen.write(`\r${line.slice(0, (this.screen.columns || 80) - 1)}\x1b[K`);
    this.drawn = true;
  }

  clear(): void {
    if (this.drawn) this.screen?.write("\r\x1b[K");
    this.drawn = false;
  }
}
