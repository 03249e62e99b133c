import { useEffect, useState } from "react";

/** Makes a hook that gives a heavy module once it has loaded, and null until then. */
export function onDemand<Module>(load: () => Promise<Module>): () => Module | null {
  let loading: Promise<Module> | null = null;
  let loaded: Module | null = null;
  return function useModule() {
    const [module, setModule] = useState(loaded);
    useEffect(() => {
      if (module) return;
      loading ??= load();
      void loading.then((result) => {
        loaded = result;
        setModule(result);
      });
    }, [module]);
    return module;
  };
}
