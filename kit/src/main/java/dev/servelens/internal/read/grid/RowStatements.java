package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Frame;
import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Variants;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.SettingValues;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says what each row of a worklog's table states, as the grammar does for a sentence. */
final class RowStatements {
  private static final Pattern ONE_PHASE = Pattern.compile("(?i)(?:pp|tg)[ -]?\\d{2,9}+");

  private final WorklogText page;

  /** A cell that several rows or variants share was written once. */
  private final Set<Origin> seen = new HashSet<>();

  RowStatements(WorklogText page) {
    this.page = page;
  }

  /** The runs are given by row. Unless the table holds {@code results}, all its cells are prose. */
  List<Parsed> of(
      Sheet sheet, RowCells cells, RunRows rows, Map<Integer, BenchRun> runs, boolean results) {
    boolean requests = runs.values().stream().anyMatch(run -> !run.requests().isEmpty());
    return IntStream.range(0, sheet.size())
        .mapToObj(
            row ->
                of(sheet, row, cells, rows, Optional.ofNullable(runs.get(row)), results, requests))
        .toList();
  }

  private Parsed of(
      Sheet sheet,
      int row,
      RowCells cells,
      RunRows runs,
      Optional<BenchRun> run,
      boolean results,
      boolean requests) {
    BenchRun described = runs.begin(row).run().build();
    Set<String> open = open(sheet, row);
    Settings settings =
        inProse(described.settings().only(name -> run.isPresent() || !open.contains(name)));
    CellHeading lead = cells.lead(row);
    List<Claim> claims = new ArrayList<>();
    Map<Sense, String> cues = new EnumMap<>(Sense.class);
    List<String> files = new ArrayList<>();
    int exact = 0;
    boolean headed = false;
    for (GridColumn column : sheet.columns()) {
      boolean counted =
          column.meaning().kind() == Meaning.Kind.SETTING && column.value(row).isNumber();
      if (column.written(row).isEmpty() || counted) {
        continue;
      }
      Parsed said = cells.sentence(column, row, lead, claims);
      said.cues().forEach(cues::putIfAbsent);
      if (said.claims().stream()
          .anyMatch(claim -> claim.role() == Role.RESULT && Likeness.isHeadline(claim.figure()))) {
        exact += said.has(Sense.ABOUT) ? -1 : 1;
        headed = true;
      }
      files.addAll(said.files());
      boolean aside =
          column.wording().cells() == CellHeading.Cells.HEARSAY
              || requests
              || (results && cells.isAside(row, lead));
      for (Claim claim :
          results && cells.role(lead) == Role.RESULT
              ? claims(column, row, cells, lead, said)
              : said.claims()) {
        if (seen.add(claim.figure().origin())) {
          claims.add(claim.isMeasured() ? claim.placed(settings, open, aside) : claim);
        }
      }
    }
    // A row is an estimate if most of its figures are.
    if (headed && exact >= 0) {
      cues.remove(Sense.ABOUT);
    }
    return new Parsed(
        page.line(sheet.line(row)),
        claims,
        settings,
        open,
        cues,
        files,
        Variants.stem(runs.name(row), described),
        Theme.NONE,
        Frame.NONE,
        0,
        run.map(whole -> whole.withSettings(inProse(whole.settings()))).orElse(null));
  }

  /** A bare number is what its column was settled to be, and is no figure if that is unknown. */
  private static List<Claim> claims(
      GridColumn column, int row, RowCells cells, CellHeading lead, Parsed said) {
    if (column.isWorded()
        || column.wording().role() != Role.RESULT
        || column.wording().cells() == CellHeading.Cells.HEARSAY) {
      return said.claims();
    }
    return cells
        .plain(column, row, lead)
        .filter(figures -> column.meaning().metric().isCanonical() || column.value(row).isNumber())
        .map(
            figures ->
                figures.stream()
                    .map(RowStatements::counted)
                    .filter(figure -> figure.metric().isCanonical() && figure.value() >= 0)
                    .map(Claim::of)
                    .toList())
        .orElseGet(said::claims);
  }

  /** The tokens that one request turned out to have are written as a sentence's are. */
  private static Figure counted(Figure figure) {
    boolean answer = figure.metric().equals(Meaning.MEAN_OUTPUT);
    return answer && figure.stat().equals(Stat.VALUE) && figure.value() % 1 == 0
        ? Figure.of(Metric.OUTPUT_TOKENS, Stat.VALUE, figure.value(), figure.origin())
            .roundedTo(figure.rounding())
        : figure;
  }

  /** The settings that a row names without giving them one value, or that its test lacks. */
  private static Set<String> open(Sheet sheet, int row) {
    Stream<String> unsized =
        sheet.columns().stream()
            .map(column -> column.value(row).text())
            .filter(ONE_PHASE.asMatchPredicate())
            .map(
                test ->
                    test.regionMatches(true, 0, "pp", 0, 2)
                        ? Setting.OUTPUT_LEN
                        : Setting.INPUT_LEN);
    Stream<String> unclear =
        sheet.of(Meaning.Kind.SETTING).stream()
            .filter(
                column ->
                    !column.written(row).isEmpty()
                        && !(Values.normalise(column.value(row).text()) instanceof Boolean)
                        && !column.value(row).isNumber())
            .flatMap(column -> Vocabulary.setting(column.meaning().name()).stream())
            .filter(name -> Setting.isCanonical(name) && !Setting.isTextual(name));
    return Stream.concat(unsized, unclear).collect(Collectors.toSet());
  }

  private static Settings inProse(Settings settings) {
    Settings.Builder written = settings.toBuilder();
    settings
        .entries()
        .forEach(
            (name, entry) -> {
              if (entry.basis() == Basis.RESULT) {
                Object value =
                    name.equals(Setting.MODEL) && entry.value() instanceof String words
                        ? SettingValues.withoutFlags(words)
                        : entry.value();
                written.put(name, value, Basis.PROSE, entry.origin());
              }
            });
    return written.build();
  }
}
