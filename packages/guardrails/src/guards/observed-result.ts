import { type ObservedCall, resultFingerprint } from "@faultpath/trace";

const LONGEST_KEPT = 20_000;

/**
 * A finished call whose result is fingerprinted only when something reads it. The detector compares results only of
 * calls that repeat, and fingerprinting costs more than all the rest of a guarded call.
 */
export class ObservedResult implements ObservedCall {
  private text: string;
  private fingerprint: string | undefined;

  constructor(
    readonly call: string,
    text: string,
    readonly waiting: boolean,
  ) {
    this.text = text.length > LONGEST_KEPT ? "" : text;
    this.fingerprint = text.length > LONGEST_KEPT ? resultFingerprint(text) : undefined;
  }

  get result(): string {
    this.fingerprint ??= resultFingerprint(this.text);
    this.text = "";
    return this.fingerprint;
  }

  toJSON(): ObservedCall {
    return { call: this.call, result: this.result, waiting: this.waiting };
  }
}
