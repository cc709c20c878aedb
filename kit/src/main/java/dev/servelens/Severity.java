package dev.servelens;

/** How much a {@link Finding} should worry its reader, the worst first. */
public enum Severity {
  /** Figures are wrong or unusable. A check without targets is then a NO-GO. */
  ERROR,
  /** Figures may mislead. */
  WARNING,
  INFO
}
