import { useEffect, useRef, useState } from "preact/hooks";

import { type ApiFailure, asFailure } from "../net/api";

export interface Fetched<Value> {
  /** The last that came, even if a later request failed. */
  readonly value?: Value;
  readonly failure?: ApiFailure;
}

const RETRY_MS = 1500;

/** Asks until the server answers, and then again every `refreshMs` if that is given. */
export function useFetched<Value>(ask: () => Promise<Value>, refreshMs?: number): Fetched<Value> {
  const [fetched, setFetched] = useState<Fetched<Value>>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let mounted = true;
    const round = async () => {
      let pause = refreshMs;
      try {
        setFetched({ value: await ask() });
      } catch (error) {
        const failure = asFailure(error);
        setFetched(({ value }) => ({ value, failure }));
        if (failure.mayPass) pause = RETRY_MS;
      }
      if (mounted && pause !== undefined) timer = setTimeout(() => void round(), pause);
    };
    void round();
    return () => {
      mounted = false;
      clearTimeout(timer);
    };
  }, []);
  return fetched;
}

/** Keys that are pressed outside a text field or a dialog. The handler returns whether it used the key. */
export function useKeys(handler: (event: KeyboardEvent) => boolean): void {
  const latest = useRef(handler);
  latest.current = handler;
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const elsewhere = event.target instanceof Element && event.target.closest("input, select, dialog");
      if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
      if (latest.current(event)) event.preventDefault();
    };
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Muster` : "Muster";
  }, [title]);
}
