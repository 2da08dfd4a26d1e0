import { EventEmitter } from "node:events";
import type { Readable, Writable } from "node:stream";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { DebuggerError } from "../error";

const HEADER_END = "\r\n\r\n";

/** The client's side of the Debug Adapter Protocol. It emits each event's body under the event's name. */
export class DapClient extends EventEmitter {
  readonly #output: Writable;
  readonly #waiting = new Map<number, (response: Partial<DebugProtocol.Response>) => void>();
  #buffer = Buffer.alloc(0);
  #lastSeq = 0;
  #closed = false;

  constructor(input: Readable, output: Writable) {
    super();
    this.#output = output;
    input.on("data", (chunk: Buffer) => this.#receive(chunk));
    input.on("close", () => {
      this.#closed = true;
      for (const settle of this.#waiting.values()) settle({ message: "the debugger has ended" });
    });
  }

  request<R extends DebugProtocol.Response>(command: string, args: object = {}): Promise<R["body"]> {
    return new Promise((resolve, reject) => {
      const seq = ++this.#lastSeq;
      const settle = ({ success, body, message }: Partial<DebugProtocol.Response>) => {
        this.#waiting.delete(seq);
        if (success) resolve(body);
        else reject(new DebuggerError(`debugpy could not carry out "${command}": ${message}.`));
      };
      if (this.#closed) return settle({ message: "the debugger has ended" });
      this.#waiting.set(seq, settle);
      const json = JSON.stringify({ seq, type: "request", command, arguments: args });
      this.#output.write(`Content-Length: ${Buffer.byteLength(json)}${HEADER_END}${json}`);
    });
  }

  #receive(chunk: Buffer): void {
    this.#buffer = Buffer.concat([this.#buffer, chunk]);
    for (let at = this.#buffer.indexOf(HEADER_END); at >= 0; at = this.#buffer.indexOf(HEADER_END)) {
      const start = at + HEADER_END.length;
      const end = start + Number(/Content-Length: (\d+)/i.exec(this.#buffer.toString("latin1", 0, at))?.[1]);
      if (!(this.#buffer.length >= end)) return;
      const message = JSON.parse(this.#buffer.toString("utf8", start, end));
      this.#buffer = this.#buffer.subarray(end);
      if (message.type === "response") this.#waiting.get(message.request_seq)?.(message);
      else if (message.type === "event") this.emit(message.event, message.body);
    }
  }
}
