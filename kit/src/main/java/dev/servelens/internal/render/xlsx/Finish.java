package dev.servelens.internal.render.xlsx;

/** What is added to a {@link Look}. */
enum Finish {
  PLAIN,
  /** Grey italics, for a figure that does not follow the runs. */
  FIXED,
  /** A line under it, on a sheet without a grid. */
  RULED,
  RULED_AND_FIXED;

  boolean isFixed() {
    return this == FIXED || this == RULED_AND_FIXED;
  }

  boolean isRuled() {
    return this == RULED || this == RULED_AND_FIXED;
  }

  static Finish of(boolean ruled, boolean fixed) {
    return ruled ? fixed ? RULED_AND_FIXED : RULED : fixed ? FIXED : PLAIN;
  }
}
