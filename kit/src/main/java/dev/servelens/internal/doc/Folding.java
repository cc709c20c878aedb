package dev.servelens.internal.doc;

import dev.servelens.internal.vocabulary.Message;

/** Keeps long tables out of the reader's way. */
public final class Folding {
  private static final int MOST_UNFOLDED = 15;

  private Folding() {}

  /** The table as it is or, if it is long, folded under its title. */
  public static Block ifLong(Rows rows) {
    Block table = new Block.Tabular(rows);
    return rows.size() <= MOST_UNFOLDED
        ? table
        : new Block.Details(
            Message.of("judge.folded").with("title", rows.title()).with("count", rows.size()),
            table);
  }
}
