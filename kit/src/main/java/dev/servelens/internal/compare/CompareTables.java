package dev.servelens.internal.compare;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Sourced;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Scenarios;
import dev.servelens.internal.evidence.SetAside;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of a comparison. */
final class CompareTables {

  private record Differing(Pair pair, String name) {}

  private record Unpaired(String side, Cell cell) {}

  private record Case(Pair pair, Scenarios.Scenario scenario) {}

  private static final Column CONFIG_A = Column.text("config_a", "compare.config_a");
  private static final Column CONFIG_B = Column.text("config_b", "compare.config_b");

  private CompareTables() {}

  /** The load and workload settings that tell the pairs apart. */
  static List<String> varyingClient(List<Pair> pairs) {
    return Settings.varying(pairs.stream().map(pair -> pair.b().settings()).toList()).stream()
        .filter(name -> Setting.partOf(name) != Setting.Part.SERVER)
        .toList();
  }

  /** A row per pair and metric. People are shown only the columns that tell rows apart. */
  static Rows verdicts(List<Judged> judged, List<Contrast> lines) {
    Map<Pair, Judged> byPair =
        judged.stream().collect(Collectors.toMap(Judged::pair, each -> each));
    Function<Contrast, Judged> of = line -> Objects.requireNonNull(byPair.get(line.pair()));
    Rows.Builder<Contrast> rows =
        Rows.of("comparison", Message.of("compare.title.verdicts"), lines);
    List<Pair> pairs = lines.stream().map(Contrast::pair).toList();
    rows.add(CONFIG_A.asDetail(true), line -> line.pair().a().config());
    rows.add(
        CONFIG_B.asDetail(isOne(pairs, pair -> pair.b().config())),
        line -> line.pair().b().config());
    Set<String> client = new LinkedHashSet<>(Ladder.LOADS);
    List<String> varying = varyingClient(pairs);
    client.addAll(varying);
    for (String name : client) {
      boolean shown = varying.contains(name) || name.equals(Setting.CONCURRENCY);
      rows.addSetting(Column.setting(name).asDetail(!shown), line -> line.pair().b().settings());
    }
    return rows.add(Column.text("metric", "compare.metric"), line -> line.measure().column())
        .add(figure("a"), Contrast::a)
        .add(figure("b"), Contrast::b)
        .add(
            Column.number("change", "compare.change", Unit.CHANGE)
                .computedAs(new Column.Formula.Ratio("b", "a", -1)),
            line -> line.change().centre())
        .add(Column.number("low", "compare.low", Unit.CHANGE), line -> line.change().low())
        .add(
            Column.number("high", "compare.high", Unit.CHANGE),
            line -> finite(line.change().high()))
        .add(Column.text("verdict", "compare.verdict"), Contrast::verdict)
        .add(
            Column.integer("repeats_needed", "compare.repeats_needed"),
            line -> whole(line.repeatsNeeded()))
        .add(Column.text("reason", "compare.reason").asDetail(), Contrast::reason)
        .add(Column.number("noise", "compare.noise", Unit.SHARE).asDetail(), Contrast::noise)
        .add(
            Column.text("differs", "compare.differs").asDetail(), line -> line.pair().differences())
        .add(
            Column.text("warning", "compare.warning").asDetail(), line -> of.apply(line).warnings())
        .add(
            Column.text("set_aside", "evidence.aside.column").asDetail(),
            line -> of.apply(line).setAside().stream().map(SetAside::label).toList())
        .add(Column.text("runs_a", "compare.runs_a").asDetail(), line -> line.pair().a().ids())
        .add(Column.text("runs_b", "compare.runs_b").asDetail(), line -> line.pair().b().ids())
        .build();
  }

  private static boolean isOne(List<Pair> pairs, Function<Pair, Object> of) {
    return pairs.stream().map(of).distinct().count() <= 1;
  }

  private static double finite(double value) {
    return Double.isFinite(value) ? value : Double.NaN;
  }

  private static @Nullable Long whole(double value) {
    return Double.isNaN(value) ? null : Long.valueOf(Math.round(value));
  }

  /** A row per setting that differs, once for each two configurations. */
  static Rows differences(Compared compared, Function<Pair, List<String>> names) {
    List<Pair> pairs = compared.pairs().stream().map(Judged::pair).toList();
    List<Differing> all =
        pairs.stream()
            .flatMap(pair -> names.apply(pair).stream().map(name -> new Differing(pair, name)))
            .toList();
    List<Differing> distinct =
        Performance.grouped(all, CompareTables::identity).stream()
            .map(same -> same.get(0))
            .toList();
    return Rows.of("differences", Message.of("compare.title.differences"), distinct)
        .add(
            CONFIG_A.asDetail(isOne(pairs, pair -> pair.a().config())),
            row -> row.pair.a().config())
        .add(
            CONFIG_B.asDetail(isOne(pairs, pair -> pair.b().config())),
            row -> row.pair.b().config())
        .add(Column.text("setting", "compare.setting"), Differing::name)
        .add(side("a", Column.Type.SETTING), row -> setting(row.pair.a(), row.name))
        .add(side("b", Column.Type.SETTING), row -> setting(row.pair.b(), row.name))
        .build();
  }

  private static Object identity(Differing row) {
    return Stream.of(row.pair.a(), row.pair.b())
        .map(cell -> List.of(cell.config(), row.name, cell.settings().text(row.name)))
        .toList();
  }

  private static Column figure(String side) {
    return side(side, Column.Type.NUMBER)
        .computedAs(new Column.Formula.NamedFigure("metric", "runs_" + side));
  }

  private static Column side(String name, Column.Type type) {
    return Column.of(name, Message.verbatim(name.toUpperCase(Locale.ROOT)), type, Unit.NONE);
  }

  private static Optional<Sourced> setting(Cell cell, String name) {
    return cell.settings().entry(name).map(Sourced::of);
  }

  static Rows unpaired(Compared compared) {
    List<Unpaired> all =
        Stream.concat(
                compared.unpairedA().stream().map(cell -> new Unpaired("A", cell)),
                compared.unpairedB().stream().map(cell -> new Unpaired("B", cell)))
            .toList();
    return Rows.of("unpaired", Message.of("compare.title.unpaired"), all)
        .add(Column.text("side", "compare.side"), Unpaired::side)
        .add(Columns.CONFIG, row -> row.cell.config())
        .addSettings(
            row -> row.cell.settings().only(name -> Setting.partOf(name) != Setting.Part.SERVER))
        .add(Columns.RUNS.asDetail(false), row -> row.cell.ids())
        .build();
  }

  /** The scenarios that at least one side failed, regressions first. */
  static Rows scenarios(Compared compared) {
    List<Case> cases = new ArrayList<>();
    for (Judged judged : compared.pairs()) {
      Scenarios.of(judged.pair()).stream()
          .flatMap(scenarios -> scenarios.all().stream())
          .filter(scenario -> scenario.outcome() != Scenarios.Outcome.BOTH_PASS)
          .sorted(Comparator.comparing(Scenarios.Scenario::outcome))
          .forEach(scenario -> cases.add(new Case(judged.pair(), scenario)));
    }
    return Rows.of("scenarios", Message.of("compare.title.scenarios"), cases)
        .add(CONFIG_B.asDetail(compared.pairs().size() == 1), row -> row.pair.b().config())
        .add(Column.text("scenario", "compare.scenario"), row -> row.scenario.id())
        .add(side("a", Column.Type.NUMBER), row -> row.scenario.a())
        .add(side("b", Column.Type.NUMBER), row -> row.scenario.b())
        .add(Column.text("outcome", "compare.outcome"), row -> row.scenario.outcome())
        .build();
  }

  /** Every table, the verdicts first. */
  static List<Rows> all(Compared compared) {
    return List.of(
        verdicts(compared.pairs(), Judged.changes(compared.pairs()).toList()),
        differences(compared, Pair::differences),
        unpaired(compared),
        scenarios(compared));
  }
}
