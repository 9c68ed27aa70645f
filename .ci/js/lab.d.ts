// The JSON that laboratory/ writes.

type RuleName = "delta" | "damped" | "perceptron";

interface Page {
  /** By key. A truth table lacks what `common` holds for its `size`, its number of inputs. */
  problems: Record<string, Partial<EmbeddedLabProblem> & { size?: number }>;
  common: Record<number, Partial<EmbeddedLabProblem>>;
  listed: [key: string, title: string, group: "own" | "tables" | "shapes"][];
  tableScale: [weight: EmbeddedSlider, threshold: EmbeddedSlider];
  rules: Record<RuleName, [freeBias: string, fixedBias: string]>;
}

interface EmbeddedLabProblem extends EmbeddedProblem {
  title: string;
  question: string;
  names: string;
  rule: string;
  caveats: string[];
  hints: string[];
  /** The rows of the proof, or those nearest to the solution's boundary. */
  close: number[];
  verdict: string;
  solution: EmbeddedNeuron | null;
  /** Each row's multiplier, if there is no solution. */
  proof: Numeral[] | null;
  /** Each term lists the inputs that it multiplies. */
  features: { name: string; terms: number[][]; scale: EmbeddedSlider }[];
  /** What is taken from each input before a feature is worked out. */
  origin: Numeral[];
  /** The fewest features that suffice, if any do. */
  lifting:
    | { note: string; features: number[]; neuron: EmbeddedNeuron }
    | { note: string; neuron?: never };
  /** If no network was found, `hidden` is empty and there is no `output`. */
  network: {
    starts: EmbeddedNeuron[];
    hidden: EmbeddedNeuron[];
    output?: EmbeddedNeuron;
    note: string;
  };
  runs: Record<string, Run>;
  /** Null if nothing could be fitted, and missing for most truth tables. */
  fits?: Fits | null;
}

interface Run {
  rule: RuleName;
  constant: Numeral;
  fixedBias: boolean;
  start: EmbeddedNeuron;
  /** Each correction adds a row to the weights, so many times. */
  steps: [row: number, amount: Numeral][];
  ending: string;
}

/** Rows are given by their places. */
interface Fits {
  heldOut: number[];
  /** From degree 1 up. */
  polynomials: StoredPolynomial[];
  networks: StoredNetwork[];
}

/** A fit takes each input less its centre, and over its spread. */
interface Standardising {
  centre: Numeral[];
  spread: Numeral[];
}

interface StoredPolynomial extends Standardising {
  terms: [coefficient: number, ...inputs: number[]][];
  /** Whether a polynomial of this degree is right on every training row, if that is decided. */
  separable: boolean | null;
  wrong: number[];
}

interface StoredNetwork extends Standardising {
  /** The units are the hidden ones and then the output, each as its weights and then its bias. */
  snapshots: { epoch: number; units: number[][]; wrong: number[] }[];
}
