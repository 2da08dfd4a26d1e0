/** The same object with one method replaced. LangChain's classes have private fields, so they cannot be copied. */
export function withMethod<Target extends object>(target: Target, name: string, method: unknown): Target {
  return new Proxy(target, {
    get(_, key) {
      const value = key === name ? method : Reflect.get(target, key);
      return typeof value === "function" && key !== "constructor" ? value.bind(target) : value;
    },
  });
}
