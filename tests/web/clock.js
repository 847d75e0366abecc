// The page's clock, which runs as usual until a test calls `skipTime` to move it on.

(() => {
  const [now, start, stop] = [performance.now.bind(performance), setTimeout, clearTimeout];
  const timers = new Map(); // by the id that the page was given
  let skipped = 0;

  performance.now = () => now() + skipped;

  window.setTimeout = (action, delay = 0, ...values) => {
    function run() {
      clearTimeout(id);
      action(...values);
    }
    const id = start(run, delay);
    timers.set(id, { run, real: id, due: performance.now() + delay });
    return id;
  };

  window.clearTimeout = (id) => {
    stop(timers.get(id)?.real ?? id);
    timers.delete(id);
  };

  /** Resolves once the timers that fell due have run. */
  window.skipTime = (milliseconds) => {
    skipped += milliseconds;
    for (const timer of [...timers.values()].sort((one, other) => one.due - other.due)) {
      stop(timer.real);
      timer.real = start(timer.run, Math.max(0, Math.ceil(timer.due - performance.now())));
    }
    return new Promise((resolve) => start(resolve));
  };
})();
