// The JSON that a homework sheet embeds.

interface Page {
  /** The head of the file of answers. */
  file: { format: string; version: number; student: string; sheet: string };
  /** The name under which that file is saved. */
  name: string;
  /** By exercise, every run of digits that can be part of a list of its rows. */
  rows: Record<string, string[]>;
  /** By exercise, every name by which an input goes. */
  inputs: Record<string, string[]>;
  /** The most characters that a field takes. */
  longest: number;
}
