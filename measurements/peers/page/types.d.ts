// The peers are installed only to be measured, so their types are open.
declare const tf: any;
declare const GPU: any;
declare const deck: any;
declare const luma: any;

/** A row of the table, as `run` asks for it. */
interface Task {
    api: "webgl" | "webgpu";
    workload: string;
    op: string;
    type: string;
    n: number;
    parameters: Record<string, any>;
    turns: number;
    hasGridwise: boolean;
}

type Values = Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;

/** What gpgpu-bench generates for a task, and its reference's result. */
interface Data {
    inputs: Values[];
    reference: Values;
    hash: string;
}

/** A peer's job, with its inputs on the device. */
interface Kernel {
    /** Submits the work, and waits until the result is complete on the device. */
    run(): void | Promise<void>;
    read(): ArrayLike<number> | Promise<ArrayLike<number>>;
    /** Throws if the values are wrong. Without it, they are held to the reference. */
    check?(values: ArrayLike<number>, task: Task, data: Data): void;
}

/** A peer's ways to do a task, by the name of their settings. */
type Kernels = Record<string, () => Kernel | Promise<Kernel>>;

/** One way to do a task, which has run once and been checked. */
interface Side {
    name: string;
    setting: string;
    firstMs: number;
    /** Runs for that long, and at least once. Gives the times. */
    turn(ms: number): Promise<number[]>;
    /** Throws unless the result is still right. */
    finish(): Promise<void>;
}
