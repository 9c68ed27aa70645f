// The JSON that laboratory/ writes.

type RuleName = "delta" | "damped" | "perceptron";

interface Page {
  /** By key. A truth table lacks what `shapes` holds for its `shape`, its number of inputs. */
  problems: Record<string, Partial<EmbeddedLabProblem> & { shape?: number }>;
  shapes: Record<number, Partial<EmbeddedLabProblem>>;
  listed: [key: string, title: string][];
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
