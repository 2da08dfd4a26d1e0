import { describeWith } from "#testing/needs";
import { findPython } from "../src/python/interpreter";

const found = await findPython({ cwd: process.cwd() }).catch(() => undefined);

export const describeWithDebugpy = describeWith("debugpy", found !== undefined);
