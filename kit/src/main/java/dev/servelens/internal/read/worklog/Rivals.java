package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.launch.NamedSubjects;
import dev.servelens.internal.read.worklog.grammar.Claim;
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
 * Gives a figure the model or machine that its sentence names, and where that compares several, or
 * engines, the one in its own clause.
 */
final class Rivals {
  private static final Pattern BETWEEN_CLAUSES =
      Pattern.compile(
          "(?i)[,;](?!\\d)|\\b(?:while|whereas|but|and|or|vs|versus|than|compared)\\b|而");

  private static final Pattern COMPARISON =
      Pattern.compile("(?i)\\b(?:than|vs|versus|compared|unlike)\\b");

  private final WorklogText page;
  private final Statement statement;
  private final String text;
  private final List<NameMarks.Mark> marks;

  Rivals(WorklogText page, Statement statement) {
    this.page = page;
    this.statement = statement;

    boolean measures = statement.form() != Statement.Form.ROW && statement.parsed().hasResults();
    text = measures ? page.plain(statement.parsed().span()) : "";
    marks =
        Stream.concat(NameValues.subjectsIn(text).stream(), NameValues.processorsIn(text).stream())
            .toList();
  }

  /** The settings around the figure, under those that its clause names. */
  Settings settingsOf(Claim claim) {
    Settings around = statement.settingsOf(claim);
    if (marks.isEmpty() || !claim.isMeasured()) {
      return around;
    }
    Origin origin = claim.figure().origin();
    int at = page.offset(origin) - statement.parsed().span().start();
    int from = 0;
    int to = text.length();
    for (Matcher cut = BETWEEN_CLAUSES.matcher(text); cut.find() && to > cut.start(); ) {
      from = cut.start() < at ? cut.end() : from;
      to = cut.start() < at ? to : cut.start();
    }
    Settings.Builder settings = around.toBuilder();
    Settings clause = NamedSubjects.ofLeadIn(text.substring(from, to), origin);
    Settings sentence =
        NamedSubjects.replacing(
            NamedSubjects.ofLeadIn(COMPARISON.split(text, 2)[0], origin), around);
    for (String subject : Setting.SUBJECTS) {
      List<Object> own = values(subject, from, to);
      if (claim.stated().has(subject)) {
        continue;
      }
      if (values(subject, 0, text.length()).size() < 2) {
        sentence
            .entry(subject)
            .filter(any -> statement.form() != Statement.Form.CODE)
            .ifPresent(entry -> settings.put(subject, entry));
      } else if (own.size() == 1
          && (clause.has(subject) || !NameValues.isProcessor(own.get(0).toString()))) {
        settings.put(subject, own.get(0), Basis.PROSE, origin);
      }
    }
    return settings.build();
  }

  private List<Object> values(String subject, int from, int to) {
    return marks.stream()
        .filter(mark -> mark.setting().equals(subject) && mark.start() >= from && mark.end() <= to)
        .flatMap(mark -> Stream.ofNullable(mark.value()))
        .distinct()
        .toList();
  }
}
