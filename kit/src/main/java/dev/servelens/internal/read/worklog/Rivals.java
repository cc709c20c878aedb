package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.launch.NamedSubjects;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Likeness;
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
      Pattern.compile(
          "(?i)[,;](?!\\d)|\\b(?:while|whereas|but|and|or|vs|versus|than|compared)\\b|而");

  private final WorklogText page;
  private final Statement statement;
  private final String text;
  private final boolean hostless;
  private final List<NameMarks.Mark> marks;

  Rivals(WorklogText page, Statement statement) {
    this.page = page;
    this.statement = statement;

    boolean measures = statement.form() != Statement.Form.ROW && statement.parsed().hasResults();
    text = measures ? page.plain(statement.parsed().span()) : "";
    List<NameMarks.Mark> processors = measures ? NameValues.processorsIn(text) : List.of();
    List<NameMarks.Mark> subjects = measures ? NameValues.subjectsIn(text) : List.of();
    // Beside a GPU, a processor is its host.
    hostless =
        !processors.isEmpty()
            && subjects.stream()
                .noneMatch(
                    mark ->
                        mark.setting().equals(Setting.HARDWARE)
                            && !NameValues.isProcessor(String.valueOf(mark.value())));
    marks = hostless ? Stream.concat(subjects.stream(), processors.stream()).toList() : subjects;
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
    // The figure's own sentence is nearer than anything around it.
    Settings named =
        NamedSubjects.ofLeadIn(text, origin)
            .with(
                NamedSubjects.ofLeadIn(text.substring(from, to), origin)
                    .only(name -> values(name, 0, text.length()).size() > 1));
    settings.putAll(
        named.only(
            name ->
                statement.form() != Statement.Form.CODE
                    && !claim.stated().has(name)
                    && around
                        .text(name)
                        .filter(old -> Likeness.agree(name, old, named.text(name).orElse("")))
                        .isEmpty()));

    for (String subject : Setting.SUBJECTS) {
      List<Object> all = values(subject, 0, text.length());
      boolean machine = hostless && subject.equals(Setting.HARDWARE);
      List<Object> own = machine && all.size() == 1 ? all : values(subject, from, to);
      if (own.size() == 1 && (machine || (all.size() > 1 && !claim.stated().has(subject)))) {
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
