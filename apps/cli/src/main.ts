#!/usr/bin/env node
await (process.argv[2] === "diagnose" ? import("./diagnose/main.js") : import("./all/main.js"));

export {};
