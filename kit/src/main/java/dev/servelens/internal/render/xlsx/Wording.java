package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.render.Widths;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Says things in all of a workbook's languages at once, since a sheet has no switch. */
record Wording(List<Words> languages) {
  private static final int LONGEST_ON_ONE_LINE = 48;

  /** Each language on a line of its own; what reads alike in all is said once. */
  String lines(Function<Words, String> text) {
    return String.join("\n", distinct(text));
  }

  String inline(Function<Words, String> text) {
    return String.join(" / ", distinct(text));
  }

  /** On one line if that is short. */
  String compact(Function<Words, String> text) {
    List<String> all = distinct(text);
    boolean isShort = all.stream().mapToInt(Widths::of).sum() <= LONGEST_ON_ONE_LINE;
    return String.join(isShort ? " / " : "\n", all);
  }

  /** The name that the command line knows the table by, and its Chinese title. */
  String sheetName(Rows rows) {
    return String.join(
        " ", distinct(words -> words == Words.ENGLISH ? rows.name() : words.text(rows.title())));
  }

  String sheetName(Message name) {
    return String.join(" ", distinct(words -> words.heading(name)));
  }

  List<String> distinct(Function<Words, String> text) {
    List<String> all = new ArrayList<>(languages.size());
    for (Words words : languages) {
      String each = text.apply(words);
      if (!all.contains(each)) {
        all.add(each);
      }
    }
    return all;
  }
}
