package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Stretch;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.NameMarks;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gives each figure of a sentence that compares engines, models or GPUs the one in its own clause.
 */
final class Rivals {
  private static final Pattern BETWEEN_CLAUSES =
      Pattern.compile("(?i)[,;](?!\\d)|\\b(?:while|whereas|but|and|vs|versus|than|compared)\\b|而");

  private Rivals() {}

  /** The settings around the figure, under those that its clause names. */
  static Settings of(WorklogText page, Statement statement, Claim claim, Settings around) {
    if (statement.form() == Statement.Form.ROW
        || !claim.isMeasured()
        || statement.parsed().claims().size() < 2) {
      return around;
    }
    Stretch span = statement.parsed().span();
    String text = page.plain(span);
    Origin origin = claim.figure().origin();
    int at = page.offset(origin) - span.start();
    int from = 0;
    int to = text.length();
    for (Matcher cut = BETWEEN_CLAUSES.matcher(text); cut.find() && to > cut.start(); ) {
      from = cut.start() < at ? cut.end() : from;
      to = cut.start() < at ? to : cut.start();
    }
    Settings.Builder settings = around.toBuilder();
    List<NameMarks.Mark> marks = NameValues.subjectsIn(text);
    for (String subject : Setting.SUBJECTS) {
      List<Object> own = values(marks, subject, from, to);
      if (own.size() == 1
          && values(marks, subject, 0, text.length()).size() > 1
          && !claim.stated().has(subject)) {
        settings.put(subject, own.get(0), Basis.PROSE, origin);
      }
    }
    return settings.build();
  }

  private static List<Object> values(List<NameMarks.Mark> marks, String subject, int from, int to) {
    return marks.stream()
        .filter(mark -> mark.setting().equals(subject) && mark.start() >= from && mark.end() <= to)
        .flatMap(mark -> Stream.ofNullable(mark.value()))
        .distinct()
        .toList();
  }
}
