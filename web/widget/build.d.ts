// What scripts/build-widget.mjs supplies.

declare const WASM_FILE: string;
/** Whether the app is in the same folder, as it is in dist/ and is not in the npm package. */
declare const IS_BESIDE_APP: boolean;
declare const STYLES: string;

/** wasm-bindgen's output for web/src/bin/widget.rs. */
declare module "warren:glue" {
  export default function init(options: { module_or_path: URL }): Promise<unknown>;
  export function wrapExports(wrap: (exported: Function) => Function): void;
  export class Playground {
    playing: boolean;
    readonly step: number;
    readonly stepCount: number;
    readonly isAtMoment: boolean;
    readonly isRight: boolean | undefined;
    open(text: string, playsSteps: boolean): void;
    openLink(address: string, playsSteps: boolean): boolean;
    goTo(step: number, plays: boolean): void;
    fail(address: string, cause: string): void;
    problem(): string | undefined;
    render(root: Element, changed: (isShown: boolean) => void, language: string, controls: string, knobs: string, app?: string): void;
    unmount(): void;
    setOptions(speed: number, loops: boolean, duration: string): void;
    reset(): void;
    seek(milliseconds: number): void;
    publish(exchange: string, key: string, options: string[]): string | undefined;
    /** As JSON. */
    stats(): string;
    /** As JSON. */
    endings(): string;
  }
}
