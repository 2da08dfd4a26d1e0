import type { Json, JsonObject } from "@faultpath/trace";
import { asArray, asNumber, asObject, type Fields, isObject, unwrapJson } from "../../json";

/** Attributes as one flat object, from OTLP's or Jaeger's key-value list or from an object. */
export function readAttributes(value: unknown): JsonObject {
  const parsed = unwrapJson(value);
  if (Array.isArray(parsed)) return fromPairs(parsed);
  return isObject(parsed) ? flatten(parsed, "", {}) : {};
}

function fromPairs(pairs: readonly unknown[]): JsonObject {
  const attributes: JsonObject = {};
  for (const pair of pairs) {
    if (!isObject(pair)) continue;
    const key = pair.key ?? pair.Key;
    if (typeof key === "string" && key !== "__proto__") attributes[key] = readAnyValue(pair.value ?? pair.Value);
  }
  return attributes;
}

/** Backends that store attributes as JSON, Phoenix among them, nest them at each dot. */
const NAMESPACES =
  /^(?:gen_ai(?:\.(?:operation|agent|conversation|request|response|usage(?:\.cache_\w+)?|tool(?:\.call)?|input|output|retrieval(?:\.query)?))?|ai(?:\.(?:model|response|toolCall|usage|settings|telemetry))?|openinference(?:\.span)?|llm(?:\.token_count(?:\.\w+)?)?|traceloop(?:\.\w+)?|input|output|tool|retrieval|reranker|session|agent|error|exception)$/;

function flatten(object: Fields, prefix: string, into: JsonObject): JsonObject {
  for (const [name, value] of Object.entries(object)) {
    const key = prefix + name;
    if (key === "__proto__") continue;
    into[key] = value as Json;
    if (isObject(value) && NAMESPACES.test(key)) flatten(value, `${key}.`, into);
  }
  return into;
}

/** Unwraps OTLP's `AnyValue`. Anything else is already a plain value. */
export function readAnyValue(value: unknown): Json {
  if (!isObject(value)) return (value ?? null) as Json;
  for (const key in value) {
    const inner = (value[key] ?? null) as Json;
    switch (key) {
      case "stringValue":
      case "string_value":
      case "boolValue":
      case "bool_value":
      case "bytesValue":
      case "bytes_value":
      case "Value":
        return inner;
      case "intValue":
      case "int_value":
        return Number.isSafeInteger(asNumber(inner)) ? Number(inner) : inner;
      case "doubleValue":
      case "double_value":
        return asNumber(inner) ?? null;
      case "arrayValue":
      case "array_value":
        return valuesOf(inner).map(readAnyValue);
      case "kvlistValue":
      case "kvlist_value":
        return fromPairs(valuesOf(inner));
    }
  }
  return Object.keys(value).length === 0 ? null : (value as JsonObject);
}

const valuesOf = (list: unknown) => asArray(asObject(list).values);
