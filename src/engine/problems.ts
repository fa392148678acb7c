/** Something that the user can mend. Its message names the cause and says what to do. */
export class Problem extends Error {}

/** Input that is missing, unreadable or out of range: #VALUE! in a cell. */
export class BadInput extends Problem {}

/** Valid input that has no answer: #N/A in a cell, never 0. */
export class NoAnswer extends Problem {}
