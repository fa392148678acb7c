export type ViewId =
  | "home"
  | "bills"
  | "review"
  | "runs"
  | "query"
  | "accelerators"
  | "rent-or-api"
  | "holding"
  | "functions"
  | "self-check";

export interface ViewProps {
  open(view: ViewId): void;
}
