/** Each program has the bug as written. `repairs` are edits, each of which removes it in a different way. */
export const nodePrograms = {
  "an inline listener, plain values": {
    file: "main.cjs",
    code: `const { EventEmitter } = require("events");
const bus = new EventEmitter();
let sent = 0;
function mount() {
  bus.on("order", (name) => sent++);
}
mount();
mount();
for (const name of ["tea", "tea", "jam"]) bus.emit("order", name);
`,
    repairs: [['  bus.on("order"', '  bus.removeAllListeners("order");\n  bus.on("order"']],
  },
  "a bound method with no arguments": {
    file: "main.mjs",
    code: `class Bus {
  #subscribers = [];
  subscribe(fn) { this.#subscribers.push(fn); }
  publish() {
    for (const fn of this.#subscribers) fn();
  }
}
class Agent {
  plays = 0;
  constructor(bus) { this.bus = bus; }
  start() {
    this.bus.subscribe(this.welcome.bind(this));
  }
  welcome() {
    this.plays += 1;
  }
}
const bus = new Bus();
const agent = new Agent(bus);
agent.start();
agent.start();
bus.publish();
bus.publish();
`,
    repairs: [["  start() {\n", "  start() {\n    if (this.started) return;\n    this.started = true;\n"]],
  },
  "an observer that every stage calls": {
    file: "main.js",
    code: `class Meter {
  tokens = 0;
  seen = new Set();
  onFrame(stage, frame) {
    this.tokens += frame.tokens;
  }
}
const meter = new Meter();
function run(frame) {
  for (const stage of ["stt", "llm", "tts"]) {
    frame.path.push(stage);
    meter.onFrame(stage, frame);
  }
}
run({ id: 1, tokens: 5, path: [] });
run({ id: 2, tokens: 5, path: [] });
`,
    repairs: [
      [
        "    this.tokens +=",
        "    if (this.seen.has(frame.id)) return;\n    this.seen.add(frame.id);\n    this.tokens +=",
      ],
      [
        "    this.tokens += frame.tokens;",
        "    if (!this.seen.has(frame.id)) {\n      this.seen.add(frame.id);\n      this.tokens += frame.tokens;\n    }",
      ],
      ["    this.tokens += frame.tokens;", '    if (stage === "tts") this.tokens += frame.tokens;'],
    ],
  },
  "an async listener that hands over, among harmless ones": {
    file: "main.mjs",
    code: `import { EventEmitter } from "node:events";
const socket = new EventEmitter();
const done = new Set();
socket.on("error", (error) => console.error(error));
socket.on("close", () => console.log("closed"));
socket.on("ping", () => console.log("pong"));
socket.on("message", (message) => console.log("got", message.text));
async function reply(message) {
  await Promise.resolve();
  console.log("reply to", message.text);
}
socket.on("open", () => {
  socket.on("message", async (message) => {
    await reply(message);
  });
});
socket.emit("open");
socket.emit("close");
socket.emit("open");
socket.emit("message", { id: "m1", text: "hi" });
socket.emit("message", { id: "m2", text: "hi" });
`,
    repairs: [
      ['socket.on("open"', 'socket.once("open"'],
      [
        "  await Promise.resolve();",
        "  if (done.has(message.id)) return;\n  done.add(message.id);\n  await Promise.resolve();",
      ],
    ],
  },
  "an observer that is also told where the frame is": {
    file: "main.cjs",
    code: `const observers = [];
const seen = new Set();
let turns = 0;
observers.push(function countTurn(frame, where) {
  turns++;
});
for (const frame of [{ id: 1 }, { id: 2 }]) {
  for (const s of ["stt", "tts"]) {
    for (const o of observers) o(frame, s);
  }
}
`,
    repairs: [["  turns++;", "  if (seen.has(frame.id)) return;\n  seen.add(frame.id);\n  turns++;"]],
  },
  "a listener made by a factory, on an EventTarget": {
    file: "main.mjs",
    code: `const page = new EventTarget();
const views = [];
const tracker = (name) => (event) => {
  views.push(name + event.type);
};
page.addEventListener("view", tracker("analytics"));
page.addEventListener("view", tracker("analytics"));
page.dispatchEvent(new Event("view"));
page.dispatchEvent(new Event("view"));
`,
    repairs: [['tracker("analytics")', 'tracker("audit")']],
  },
};

export const pythonPrograms = {
  "a lambda subscribed on every reconnect": {
    file: "main.py",
    code: `handlers = []
played = []

def subscribe(handler):
    handlers.append(handler)

def emit(call):
    for handler in handlers:
        handler(call)

def connect():
    subscribe(lambda call: played.append(call))

connect()
connect()
emit("c1")
emit("c2")
`,
    repairs: [["def connect():\n", "def connect():\n    handlers.clear()\n"]],
  },
  "an async observer given a fresh wrapper at each stage": {
    file: "main.py",
    code: `import asyncio
from dataclasses import dataclass

@dataclass
class Pushed:
    source: str
    frame: dict

class UsageObserver:
    def __init__(self):
        self.total = 0
        self.seen = set()

    async def on_push_frame(self, data):
        """Counts tokens."""
        frame = data.frame
        self.total += frame["tokens"]

async def main():
    observer = UsageObserver()
    for frame in ({"id": 1, "tokens": 3}, {"id": 2, "tokens": 3}):
        for name in ("stt", "tts"):
            await observer.on_push_frame(Pushed(name, frame))

asyncio.run(main())
`,
    repairs: [
      [
        "        self.total +=",
        '        if frame["id"] in self.seen:\n            return\n        self.seen.add(frame["id"])\n        self.total +=',
      ],
    ],
  },
};
