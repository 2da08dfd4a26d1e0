#!/usr/bin/env node
import { join } from "node:path";
import { createLoader } from "./load-compiled";

/** Given by scripts/bundle.mjs. */
declare const PROGRAM_FILE: string;

// Each command runs other functions, and so has compiled code of its own.
const command = /^[a-z]+$/.exec(process.argv[2] ?? "")?.[0] ?? "none";
const cache = join(__dirname, "compiled", `${process.version}-${process.arch}`, command);
const folder = join(__dirname, "program");

if (process.env.NODE_DISABLE_COMPILE_CACHE) require(join(folder, PROGRAM_FILE));
else createLoader(folder, cache)(`./${PROGRAM_FILE}`);
