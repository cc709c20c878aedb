package dev.servelens.internal.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recognises {@code table NAME PATH... [--format FORMAT]}, the call that scripts make by the
 * hundred. Building picocli's parser from annotations takes longer than reading a small study, so
 * this call is spared it. Any other word, and any mistake, is left to picocli.
 */
final class PlainTable {
  private static final String FORMAT = "--format";

  private PlainTable() {}

  /** The command as picocli would have filled it in, or null when the call is not that plain. */
  static @Nullable TableCommand parse(Main main, String... arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    OutputOptions.Form format = OutputOptions.Form.TEXT;
    int flag = words.indexOf(FORMAT);
    if (flag > 0 && flag == words.size() - 2) {
      format = format(words.remove(flag + 1));
      words.remove(flag);
    }
    if (format == null || words.size() < 3 || !words.get(0).equals("table") || hasFlag(words)) {
      return null;
    }

    TableCommand table = new TableCommand();
    table.name = words.get(1);
    table.paths = words.subList(2, words.size());

    table.study = new StudyOptions();
    table.study.main = main;
    table.output = new OutputOptions();
    table.output.main = main;
    table.output.format = format;
    return table;
  }

  private static OutputOptions.@Nullable Form format(String word) {
    for (OutputOptions.Form format : OutputOptions.Form.values()) {
      if (format.name().equalsIgnoreCase(word)) {
        return format;
      }
    }
    return null;
  }

  private static boolean hasFlag(List<String> words) {
    for (String word : words) {
      if (word.startsWith("-") && word.length() > 1) {
        return true;
      }
    }
    return false;
  }
}
