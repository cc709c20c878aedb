package dev.servelens.internal.record;

/**
 * Where something was read.
 *
 * @param file the path as reached from the argument that the user gave
 * @param line 1-based; 0 when the file has no lines, or the whole file is meant
 * @param column 1-based, given for prose; otherwise 0
 */
public record Origin(String file, int line, int column) {
  /** The origin of what the user typed or the program worked out. */
  public static final Origin NONE = new Origin("", 0, 0);

  public static Origin of(String file, int line) {
    return new Origin(file, line, 0);
  }

  public Origin atLine(int other) {
    return new Origin(file, other, 0);
  }

  public boolean isKnown() {
    return !file.isEmpty();
  }

  @Override
  public String toString() {
    return file + (line > 0 ? ":" + line : "") + (column > 0 ? ":" + column : "");
  }
}
