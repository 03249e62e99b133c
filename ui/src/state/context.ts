import { createContext, use } from "react";
import { useStore } from "zustand";
import type { Host } from "../host/host";
import type { Actions } from "./actions";
import type { AppState, AppStore } from "./store";

interface Services {
  host: Host;
  store: AppStore;
  actions: Actions;
}

export const ServicesContext = createContext<Services | null>(null);

export function useHost(): Host {
  return useServices().host;
}

export function useActions(): Actions {
  return useServices().actions;
}

/** Redraws the caller only when the selected value changes identity. */
export function useAppState<T>(select: (state: AppState) => T): T {
  return useStore(useServices().store, select);
}

function useServices(): Services {
  const services = use(ServicesContext);
  if (!services) throw new Error("A service was asked for outside App");
  return services;
}
