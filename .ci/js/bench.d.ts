// The JSON that reports/embedding.py writes, for reports and the lab.

/** An exact number as text, such as "-0.5" or "1/3". */
type Numeral = string;

/** The weights, and last the threshold or bias. */
type EmbeddedNeuron = Numeral[];

type EmbeddedSlider = [step: Numeral, reach: Numeral | null];

interface Page {
  /** What a neuron does when its sum equals its threshold. */
  tie: "fires" | "silent" | "wrong";
  /** Whether a bias is written in place of a threshold. */
  bias: boolean;
  relations: [silent: string, firing: string];
}

interface EmbeddedProblem {
  inputs: string[];
  sides: [silent: string, firing: string];
  /** What a row is called. */
  noun: string;
  /** Whether each input has just two values. */
  cube: boolean;
  rows: [name: string, fires: boolean, ...point: Numeral[]][];
  scale: EmbeddedSlider[];
  start: EmbeddedNeuron;
}
