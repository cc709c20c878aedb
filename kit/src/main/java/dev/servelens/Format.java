package dev.servelens;

/** The forms in which a {@link Result} is printed. */
public enum Format {
  /** For a terminal: detail columns and folded tables are left out. */
  TEXT,
  /** For a terminal, with every column and every folded table. */
  WIDE_TEXT,
  MARKDOWN,
  /** The main table alone. */
  CSV,
  /** The main table alone: an array of flat row objects, with null for a missing value. */
  JSON
}
