package dev.servelens.internal.read.worklog.text;

/** A stretch of a {@link Page}, from {@code start} up to but not including {@code end}. */
public record Stretch(int start, int end) {
  public int length() {
    return end - start;
  }
}
