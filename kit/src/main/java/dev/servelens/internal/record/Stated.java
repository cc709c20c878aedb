package dev.servelens.internal.record;

/**
 * Text that the user wrote in the study file or on the command line, kept with its place for
 * errors.
 */
public record Stated(String text, Origin origin) {
  public static Stated typed(String text) {
    return new Stated(text, Origin.NONE);
  }
}
