// The JSON that a homework sheet, or the page for a whole class, embeds.

/** What is needed to check the entries of one exercise. */
interface Exercise {
  kind: string;
  isTable: boolean;
  dimension: number;
  /** The rows that have an output, counted from 0. */
  rows: number[];
  /** Each input's place, by every name that it goes by. */
  inputs: Record<string, number>;
  /** The rows' inputs, where a feature is asked for. */
  points: number[][];
}

interface Sheet {
  student: string;
  /** The hash by which marking knows whose sheet it is. */
  fingerprint: string;
  /** The name under which the answers are saved. */
  fileName: string;
  /** By their numbers. */
  exercises: Record<string, Exercise>;
}

interface Page {
  /** The head of the file of answers. */
  file: { format: string; version: number };
  /** The most that marking reads. */
  limits: { characters: number; exponent: number; power: number };
  /** What students write to say that a box stays empty. */
  nothingWords: string[];
  /** On one student's page. */
  own?: Sheet;
  /** On the class page, as class_page.py describes. */
  everyone?: {
    question: string;
    salt: string;
    iterations: number;
    tagDigits: number;
    placeDigits: number;
    index: Record<string, string>;
    packed: string;
  };
}
