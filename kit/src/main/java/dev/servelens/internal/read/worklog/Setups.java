package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.GridCell;
import dev.servelens.internal.read.grid.GridRow;
import dev.servelens.internal.read.launch.NamedSubjects;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Frame;
import dev.servelens.internal.read.worklog.grammar.Grammar;
import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.read.worklog.grammar.Stretch;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the settings in what describes a test: a table's caption, and a list of parameters. */
final class Setups {
  private static final int MOST_COLUMNS = 3;
  private static final int MOST_WORDS_OF_A_CAPTION = 20;
  private static final int LONGEST_CELL = 200;
  private static final Map<Metric, String> LENGTHS =
      Map.of(Metric.INPUT_TOKENS, Setting.INPUT_LEN, Metric.OUTPUT_TOKENS, Setting.OUTPUT_LEN);

  private static final Pattern FOOTNOTE =
      Pattern.compile(
          "(?i)[^\\p{L}]*+(?:(?:note|注): *+)?(?:all (?:rows|runs|figures|numbers|results|tests)|measured (?:with|at|on|using)"
              + "|(?:the )?table above|以上|上表|表中|表格中)(?!.*\\bbelow\\b)");

  private Setups() {}

  /** What a statement sets, where the tokens that it counts were chosen and not measured. */
  static Settings chosen(Parsed parsed) {
    Settings.Builder settings = parsed.settings().toBuilder();
    for (Claim claim : parsed.claims()) {
      Figure figure = claim.figure();
      String length = LENGTHS.get(figure.metric());
      if (length != null
          && claim.role() == Role.RESULT
          && parsed.claims().size() <= LENGTHS.size()
          && figure.value() > 0
          && claim.figure().stat().isPlain()) {
        settings.putIfAbsent(length, figure.value(), Basis.PROSE, figure.origin());
      }
    }
    return settings.build();
  }

  /** Whether it has no result but counts of tokens. */
  static boolean measuresNothing(Parsed parsed) {
    return parsed.claims().stream()
        .noneMatch(claim -> claim.isMeasured() && !LENGTHS.containsKey(claim.figure().metric()));
  }

  /** The numbers that a table of names and values sets. */
  static Settings ofTable(Grid grid, Grammar grammar, String file) {
    List<Settings> rows = new ArrayList<>();
    for (GridRow row : grid.rows().subList(1, grid.rows().size())) {
      List<GridCell> cells = row.cells();
      boolean valued =
          cells.size() == 2
              || (cells.size() == MOST_COLUMNS && !cells.get(2).text().matches("[\\d.,kK ]++"));
      if (valued && cells.get(0).text().length() + cells.get(1).text().length() < LONGEST_CELL) {
        String words = cells.get(0).text() + ": " + cells.get(1).text();
        Parsed parsed = grammar.cell(words, new Origin(file, row.line(), 0), Frame.NONE);
        rows.add(
            chosen(parsed).only(name -> Setting.isCanonical(name) && !Setting.isTextual(name)));
      }
    }
    return agreed(rows);
  }

  /** What the paragraph above a table says of it, unless it tells of several variants by name. */
  static Settings ofCaption(List<Statement> sentences) {
    boolean variants = sentences.stream().filter(one -> !one.parsed().name().isEmpty()).count() > 1;
    Set<String> open =
        sentences.stream().flatMap(one -> one.parsed().open().stream()).collect(Collectors.toSet());
    return agreed(
            sentences.stream()
                .filter(
                    one -> !one.parsed().hasResults() && !one.isUnreal() && !one.tellsOfFailure())
                .map(Statement::parsed)
                .filter(one -> one.unknownWords() <= MOST_WORDS_OF_A_CAPTION)
                .filter(one -> !one.has(Sense.QUOTED) && (!variants || one.name().isEmpty()))
                .map(Parsed::settings)
                .toList())
        .only(name -> Setting.isCanonical(name) && !open.contains(name));
  }

  /** The model and the machine that the paragraph above a table names. */
  static Settings subjects(List<Statement> sentences, WorklogText page, Settings scope) {
    if (sentences.isEmpty()
        || sentences.stream().anyMatch(one -> one.parsed().hasResults() || one.isUnreal())) {
      return Settings.EMPTY;
    }
    int start = sentences.get(0).parsed().span().start();
    Stretch paragraph =
        new Stretch(start, sentences.get(sentences.size() - 1).parsed().span().end());
    return NamedSubjects.replacing(
        NamedSubjects.ofLeadIn(page.plain(paragraph), page.origin(start)), scope);
  }

  /** The scope with the model and the machine of a heading, in place of those that were guessed. */
  static Settings under(WorklogSection heading, Settings scope) {
    return heading.level <= 1
        ? scope
        : scope.with(
            NamedSubjects.ofLeadIn(heading.title, heading.origin)
                .only(
                    name ->
                        scope.entry(name).filter(old -> old.basis() != Basis.INFERRED).isEmpty()));
  }

  /** Whether a sentence says how all of the table above it was measured. */
  static boolean isFootnote(Statement sentence, WorklogText page) {
    return !sentence.parsed().settings().isEmpty()
        && !sentence.parsed().hasResults()
        && !sentence.isUnreal()
        && !sentence.tellsOfFailure()
        && !page.plain(sentence.parsed().span()).replace("*", "").endsWith(":")
        && FOOTNOTE.matcher(page.plain(sentence.parsed().span())).lookingAt();
  }

  /** The settings to which none of the statements gives another value than the rest. */
  static Settings agreed(List<Settings> stated) {
    Settings all = stated.stream().reduce(Settings.EMPTY, Settings::with);
    return all.only(
        name ->
            stated.stream()
                .allMatch(
                    one -> !one.has(name) || Objects.equals(one.value(name), all.value(name))));
  }
}
