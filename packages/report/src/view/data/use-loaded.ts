import { useEffect, useState } from "preact/hooks";

export interface Loaded<T> {
  data?: T;
  error?: string;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Loads when `key` changes, and again after each `refreshMs` while the page is visible. Old data stays until then. */
export function useLoaded<T>(load: () => Promise<T>, key: string, refreshMs?: number): Loaded<T> {
  const [state, setState] = useState<Loaded<T>>({});
  useEffect(() => {
    let current = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function refresh(wanted: boolean) {
      try {
        const data = wanted ? await load() : undefined;
        if (current && wanted) setState({ data });
      } catch (error) {
        if (current) setState(({ data }) => ({ data, error: messageOf(error) }));
      }
      if (current && refreshMs) timer = setTimeout(() => refresh(!document.hidden), refreshMs);
    }
    refresh(true);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [key]);
  return state;
}
