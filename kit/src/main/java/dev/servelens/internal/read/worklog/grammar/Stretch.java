package dev.servelens.internal.read.worklog.grammar;

/** A stretch of a {@link WorklogText}, from {@code start} up to but not including {@code end}. */
public record Stretch(int start, int end) {
  public int length() {
    return end - start;
  }
}
