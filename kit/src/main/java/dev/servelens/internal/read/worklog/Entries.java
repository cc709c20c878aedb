package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.TimelineEntry.Outcome;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Stretch;
import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a worklog into timeline entries. A section is an entry when its heading has a date, or when
 * it names an experiment that has results, a failure or a verdict. Sections such as "Setup" and
 * "Next steps" belong to the entry above them.
 */
final class Entries {
  private static final int MOST_LISTED = 20;
  private static final int LONGEST_GENERIC_TITLE = 22;
  private static final Pattern DATE =
      Pattern.compile(
          "(?<![\\w/.-])(?<year>20\\d\\d)(?:[-/.]| ?年 ?)(?<month>\\d\\d?)(?:[-/.]| ?月 ?)(?<day>\\d\\d?)(?!\\d)(?: ?日)?");
  private static final Pattern DATE_LINE =
      Pattern.compile(
          "(?i)[*_ ]*+(?:date|when|generated|updated|time|20\\d\\d|.{0,4}(?:时间|日期|時間))");
  private static final Pattern EDGES =
      Pattern.compile("^[\\s:：,—–|·=\\[\\]-]++|[\\s:：,—–|·=-]{1,20}+$|[(（][)）]");

  private final WorklogText page;
private final Announcements announced;
  private final NavigableMap<Integer, List<Failure>> failures = new TreeMap<>();
  private final Map<WorklogSection, WorklogSection> owners = new HashMap<>();
  private final Set<WorklogSection> eventful = new HashSet<>();
  private final Map<WorklogSection, LocalDate> dates = new HashMap<>();

  private Entries(WorklogText page, Announcements announced) {
    this.page = page;
 this.announced = announced;
  }

  static List<TimelineEntry> of(
      WorklogText page, String fileName, List<Statement> statements, List<Start> starts, Announcements announced) {
    Entries entries = new Entries(page, announced);
    for (Start start : starts) {
      if (start.failure() != null) {
        entries
            .failures
            .computeIfAbsent(start.failure().origin().line(), line -> new ArrayList<>())
            .add(start.failure());
      }
    }
    statements.forEach(entries::survey);
    Map<WorklogSection, List<Statement>> bodies = new LinkedHashMap<>();
    for (Statement statement : statements) {
      bodies
          .computeIfAbsent(entries.owner(statement.section()), section -> new ArrayList<>())
          .add(statement);
    }
    List<TimelineEntry> timeline = new ArrayList<>();
    LocalDate latest = null;
    for (Map.Entry<WorklogSection, List<Statement>> body : bodies.entrySet()) {
      WorklogSection section = body.getKey();
      Optional<LocalDate> own =
          body.getValue().stream()
              .map(one -> entries.dates.get(one.section()))
              .filter(Objects::nonNull)
              .findFirst();
      latest = own.orElse(latest);
      if (dateIn(section.title).isPresent()
          || body.getValue().stream().anyMatch(entries::isEvent)) {
        timeline.add(
            entries.entry(
                section,
                section.parent == null ? fileName : section.title,
                latest,
                body.getValue()));
      }
    }
    return timeline;
  }

  private void survey(Statement statement) {
    String text = page.plain(statement.parsed().span());
    if (statement.form() == Statement.Form.HEADING || DATE_LINE.matcher(text).lookingAt()) {
      dateIn(text).ifPresent(date -> dates.putIfAbsent(statement.section(), date));
    }
    if (isEvent(statement)) {
      for (WorklogSection section = statement.section();
          section != null;
          section = isGeneric(section) ? section.parent : null) {
        eventful.add(section);
      }
    }
  }

  private boolean isEvent(Statement statement) {
    return statement.parsed().hasResults()
        || statement.tellsOfFailure()
        || outcomeOf(statement) != null;
  }

  private static boolean isGeneric(WorklogSection section) {
    return section.theme != Theme.NONE
        && section.level > 1
        && section.title.length() <= LONGEST_GENERIC_TITLE;
  }

  private WorklogSection owner(WorklogSection section) {
    WorklogSection known = owners.get(section);
    if (known == null) {
      WorklogSection above = section.parent == null ? section : owner(section.parent);
      boolean underDate = above.level > 1 && dateIn(above.title).isPresent();
      boolean own =
          section.level == 1
              || dateIn(section.title).isPresent()
              || (!underDate
                  && !isGeneric(section)
                  && eventful.contains(section)
                  && section.governingTheme() != Theme.FINDINGS);
      known = own ? section : above;
      owners.put(section, known);
    }
    return known;
  }

  private static Optional<LocalDate> dateIn(String text) {
    Matcher date = DATE.matcher(text);
    try {
      return date.find()
          ? Optional.of(
              LocalDate.of(
                  Integer.parseInt(date.group("year")),
                  Integer.parseInt(date.group("month")),
                  Integer.parseInt(date.group("day"))))
          : Optional.empty();
    } catch (DateTimeException noSuchDay) {
      return Optional.empty();
    }
  }

  private TimelineEntry entry(
      WorklogSection section, String heading, @Nullable LocalDate date, List<Statement> body) {
    List<Failure> failed = new ArrayList<>();
    Settings.Builder settings = Settings.builder();
    for (Statement statement : body) {
      Stretch span = statement.parsed().span();
      failed.addAll(
          Objects.requireNonNullElse(failures.remove(page.origin(span.start()).line()), List.of()));
      if (isTried(statement)) {
        settings.putAll(statement.parsed().settings());
      }
    }
    boolean measured = body.stream().anyMatch(statement -> statement.parsed().hasResults());
    Optional<Statement> verdict =
        body.stream()
            .filter(
                statement ->
                    outcomeOf(statement) != null
                        && !(measured && outcomeOf(statement) == Outcome.NOT_RUN))
            .max(Comparator.comparingInt(this::weight));
    boolean broke =
        !failed.isEmpty()
            && (verdict.isEmpty()
                ? !measured
                : !measured && outcomeOf(verdict.get()) != Outcome.KEPT);
    String title =
        EDGES
            .matcher(DATE.matcher(heading).replaceFirst(""))
            .replaceAll("")
            .replace("  ", " ")
            .strip();
    return new TimelineEntry(
        section.origin,
        section.lastLine,
        date,
        title.isEmpty() ? heading : title,
        settings
            .build()
            .only(
                name ->
                    Setting.partOf(name) != Setting.Part.TRIVIA
                        && !name.equals(Claim.CONTEXT)
                        && isSteady(name, body)),
        broke ? Outcome.FAILED : verdict.map(this::outcomeOf).orElse(null),
        broke
            ? failed.get(0).evidence()
            : verdict.map(one -> page.quote(one.parsed().span())).orElse(""),
        failed,
        listed(body, Theme.FINDINGS),
        listed(body, Theme.TRIED),
        listed(body, Theme.NEXT));
  }

  private static boolean isTried(Statement statement) {
    return !statement.isUnreal()
        && statement.theme() != Theme.FINDINGS
        && statement.theme() != Theme.NOTES;
  }

  /** A load that the entry sweeps is not one of its settings. */
  private static boolean isSteady(String name, List<Statement> body) {
    return body.stream()
            .filter(Entries::isTried)
            .map(statement -> statement.parsed().settings().value(name))
            .filter(Objects::nonNull)
            .distinct()
            .count()
        == 1;
  }

  private @Nullable Outcome outcomeOf(Statement statement) {
    return announced.verdict(statement).orElse(null);
  }

  static boolean isDated(WorklogSection section) {
    return dateIn(section.title).isPresent();
  }

  /** A decision counts above a remark, and one in a heading or a conclusion above the others. */
  private int weight(Statement statement) {
    Outcome outcome = outcomeOf(statement);
    return (outcome == Outcome.KEPT || outcome == Outcome.DROPPED ? 4 : 0)
        + (statement.form() == Statement.Form.HEADING
            ? 2
            : statement.theme() == Theme.FINDINGS ? 1 : 0);
  }

  private List<String> listed(List<Statement> body, Theme theme) {
    return body.stream()
        .filter(
            statement ->
                statement.theme() == theme
                    && (statement.form() == Statement.Form.ITEM
                        || statement.form() == Statement.Form.SENTENCE))
        .map(statement -> page.quote(statement.parsed().span()))
        .filter(text -> !text.endsWith(":") && !text.endsWith("："))
        .limit(MOST_LISTED)
        .toList();
  }
}
