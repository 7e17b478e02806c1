// The peers and the browser's driver are installed only to be measured, so their types are open.
declare module "playwright-core";
declare const tf: any;
declare const GPU: any;

interface Contender {
  workload: string;
  peer: "TensorFlow.js" | "gpu.js";
  label: string;
  shape?: "square" | "flat";
  settings?: object;
}

declare var measure: (contender: Contender, side: number) =>
  Promise<{ samplesMs: number[]; renderer: string }>;
