// The JSON that every page embeds. Each kind of page adds its own keys to this interface.

interface Page {
  /** Sentences by "section.key". A pair has a form for a count of one, and one for the rest. */
  words: Record<string, string | [one: string, other: string]>;
}
