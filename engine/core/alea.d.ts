// The package's types cover only its main entry, which would bring every other generator into a page.
declare module 'seedrandom/lib/alea.js' {
  interface AleaState {
    readonly c: number;
    readonly s0: number;
    readonly s1: number;
    readonly s2: number;
  }
  export default function alea(seed: string, options: { state: AleaState | true }): { (): number; state(): AleaState };
}
