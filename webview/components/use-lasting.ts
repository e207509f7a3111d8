import { useLayoutEffect, useState } from 'preact/hooks';

/** In milliseconds. Most refits end sooner, and so show no sign of work. */
const MOMENT = 400;

/** True once `condition` has held for a moment. A delay in CSS would keep the browser painting while it waited. */
export function useLasting(condition: boolean): boolean {
  const [lasted, setLasted] = useState(false);
  useLayoutEffect(() => {
    if (!condition) return setLasted(false);
    const timer = setTimeout(() => setLasted(true), MOMENT);
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && lasted;
}
