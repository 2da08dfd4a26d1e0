import type { Place } from "../reader";

/** Past either limit, what is held goes out, and a trace that is still open comes when it closes. */
const MAX_HELD = 2000;
const MAX_BYTES = 8 * 2 ** 20;

/** Holds finished runs back while one that began before them is still open, so that they come out in input order. */
export class InputOrder<Item> {
  private readonly files = new Map<string, number>();
  private held: { item: Item; place: Place }[] = [];
  private heldSince = 0;
  private overtaken: Place | undefined;

  constructor(files: readonly string[]) {
    for (const file of files) if (!this.files.has(file)) this.files.set(file, this.files.size);
  }

  /** Takes an item, and returns those that may go now. `bytes` is how much input has been read. */
  add(item: Item, place: Place, earliestOpen: Place | undefined, bytes: number): Item[] {
    if (this.held.length === 0) this.heldSince = bytes;
    this.hold(item, place);
    if (this.held.length > MAX_HELD || bytes - this.heldSince > MAX_BYTES) this.overtaken = earliestOpen;
    return earliestOpen === undefined || earliestOpen === this.overtaken ? this.takeAll() : [];
  }

  hold(item: Item, place: Place): void {
    this.held.push({ item, place });
  }

  takeAll(): Item[] {
    const fileOf = ({ file }: Place) => this.files.get(file) ?? 0;
    return this.held
      .splice(0)
      .sort((a, b) => fileOf(a.place) - fileOf(b.place) || a.place.record - b.place.record)
      .map(({ item }) => item);
  }
}
