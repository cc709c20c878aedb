package dev.servelens.internal.shape;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Centre;
import dev.servelens.internal.evidence.Centres;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.SetAside;
import dev.servelens.internal.evidence.Statistic;
import dev.servelens.internal.evidence.Summarised;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Variants;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.Selection;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a study with one run for each group of runs. */
public final class Summaries {
  private static final Pattern ASKED =
      Pattern.compile("\\s*+(?<statistic>\\w{1,20}+)\\((?<name>.+)\\)\\s*+");

  /** Pooling unlike points is what the others are for. */
  private static final Set<Statistic> OF_REPEATS =
      Set.of(Statistic.MEDIAN, Statistic.MEAN, Statistic.STD, Statistic.CV);

  /** A statistic of a variable, and the measure that holds it in the summary. */
  private record Asked(Gauge gauge, Statistic statistic, Measure measure) {}

  private final Dataset data;
  private final List<Variable> keys;
  private final List<Asked> asked;
  private final Centres centres;

  private Summaries(Dataset data, List<String> keys, List<String> metrics) {
    this.data = data;
    this.keys = keys.stream().map(name -> Variables.present(data, name)).distinct().toList();
    this.asked =
        (metrics.isEmpty() ? List.of(Face.leading(data)) : metrics)
            .stream().distinct().map(this::asked).toList();
    this.centres = Centres.of(data);
  }

  /**
   * With no key, each point is a group.
   *
   * @param metrics names, or statistics of them such as {@code mean(output_tps)}
   */
  public static Shaped of(Dataset data, List<String> keys, List<String> metrics) {
    Summaries summaries = new Summaries(data, keys, metrics);
    return new Shaped(
        summaries.study(),
        Face.ofGroups(
            summaries.keys.stream().map(Variable::name).toList(),
            summaries.asked.stream().map(each -> each.measure.column()).toList()));
  }

  /** A summary that shows the values of one more key as its columns. */
  public static Shaped pivot(Dataset data, List<String> rows, String columns, String metric) {
    Variable across = Variables.present(data, columns);
    List<String> down = rows.isEmpty() ? Points.keys(Evidence.of(data).cells()) : rows;
    Shaped summary =
        of(
            data,
            Stream.concat(
                    down.stream().filter(name -> !Variables.present(data, name).equals(across)),
                    Stream.of(columns))
                .toList(),
            List.of(metric));
    return new Shaped(summary.data(), summary.face().pivoted());
  }

  /** The figure of a study that has it at one point alone. */
  public static Centre estimate(Dataset data, String metric) {
    Gauge gauge = Variables.present(data, metric).gauge();
    List<Cell> cells =
        Evidence.of(data).cells().stream().filter(cell -> !cell.figures(gauge).isEmpty()).toList();
    if (cells.size() != 1) {
      throw new InputException(
          Message.of("shape.many_points")
              .with("count", cells.size())
              .with("names", Points.differences(cells)));
    }
    return Centres.of(data).of(cells, gauge, Statistic.MEDIAN).orElseThrow();
  }

  private Asked asked(String text) {
    Matcher call = ASKED.matcher(text);
    boolean plain = !call.matches() || Variables.of(data).find(text).isPresent();
    Variable variable = Variables.present(data, plain ? text : call.group("name"));
    Statistic statistic = plain ? Statistic.MEDIAN : statistic(call.group("statistic"));
    Gauge gauge = variable.gauge();
    Metric metric = gauge.measure().metric();
    if (statistic == Statistic.MEDIAN && variable.figure().isPresent()) {
      return new Asked(gauge, statistic, gauge.measure());
    }
    Direction direction =
        statistic == Statistic.STD || statistic == Statistic.CV
            ? Direction.LOWER
            : statistic == Statistic.COUNT ? Direction.NEITHER : metric.direction();
    Message title =
        Message.of("shape.statistic").with("statistic", statistic).with("metric", gauge.label());
    return new Asked(
        gauge,
        statistic,
        Measure.of(
            new Metric(
                statistic.code() + "_" + variable.name(),
                statistic.unit(metric.unit()),
                direction,
                List.of(),
                title)));
  }

  private static Statistic statistic(String name) {
    return Coded.parse(Statistic.class, name)
        .orElseThrow(
            () ->
                new InputException(
                    Message.of("shape.function")
                        .with("name", name)
                        .with(
                            "names", Stream.of(Statistic.values()).map(Statistic::code).toList())));
  }

  /** The groups of some keys, in the order of their values; with no key, each cell. */
  public static List<List<Cell>> groups(Dataset data, List<Variable> keys) {
    if (keys.isEmpty()) {
      return Evidence.of(data).cells().stream().map(List::of).toList();
    }
    Map<String, Integer> places = new HashMap<>();
    data.configurations().forEach(config -> places.put(config.name(), places.size()));
    Comparator<List<Cell>> order = Comparator.comparingInt(any -> 0);
    for (Variable key : keys) {
      order =
          order.thenComparing(
              group ->
                  key.of(group.get(0).runs().get(0))
                      .map(
                          value ->
                              key.key().equals("config") ? places.get(value.toString()) : value)
                      .orElse(null),
              Values::compare);
    }
    return Centres.of(data)
        .groups(run -> keys.stream().map(key -> key.of(run)).toList())
        .values()
        .stream()
        .sorted(order)
        .toList();
  }

  private Dataset study() {
    List<List<Cell>> groups = groups(data, keys);
    List<BenchRun> runs = new ArrayList<>();
    List<Fact> facts = new ArrayList<>(data.facts(InputFile.class));
    Map<String, String> names = Naming.namesIn(data);
    for (List<Cell> group : groups) {
      List<BenchRun> members = group.stream().flatMap(cell -> cell.runs().stream()).toList();
      Map<String, Centre> figures = new LinkedHashMap<>();
      asked.forEach(
          each ->
              centre(group, each).ifPresent(centre -> figures.put(each.measure.column(), centre)));
      BenchRun run = run("group#" + (runs.size() + 1), group, members, figures);
      runs.add(run);
      facts.add(
          new Summarised(
              run.origin(),
              run.id(),
              members.stream().flatMap(each -> centres.behind(each).stream()).toList(),
              figures));
      names.put(run.id(), name(group, members.get(0)));
    }
    facts.addAll(Variants.apart(runs, names));
    runs.stream().flatMap(run -> data.startOf(run).stream()).distinct().forEach(facts::add);
    data.facts(Doubt.class).stream()
        .filter(Remarks::isRemark)
        .map(each -> each.code().equals(Selection.DROPPED) ? each : each.aboutIds(List.of()))
        .forEach(facts::add);
    facts.addAll(remarks(groups));
    List<Metric> own =
        asked.stream()
            .map(each -> each.measure.metric())
            .filter(
                metric ->
                    data.wishes().metrics().contains(metric)
                        || Derived.parse(metric.name(), Wishes.NONE).isEmpty())
            .distinct()
            .toList();
    return Naming.of(Dataset.of(data.title(), Wishes.NONE.withMetrics(own), facts), names);
  }

  private Optional<Centre> centre(List<Cell> group, Asked each) {
    List<String> definitions =
        Centres.counted(group, each.gauge).stream()
            .map(cell -> cell.definition(each.gauge.measure()))
            .filter(text -> !text.isEmpty())
            .distinct()
            .toList();
    if (definitions.size() > 1 && each.statistic != Statistic.COUNT) {
      throw new InputException(
          Message.of("shape.definitions")
              .with("name", each.gauge.measure().column())
              .with("definitions", definitions));
    }
    return centres.of(group, each.gauge, each.statistic);
  }

  /** It has whatever its members share. */
  private BenchRun run(
      String id, List<Cell> group, List<BenchRun> members, Map<String, Centre> values) {
    BenchRun first = members.get(0);
    List<Figure> figures = new ArrayList<>();
    for (Asked each : asked) {
      String definition = group.get(0).definition(each.gauge.measure());
      Optional.ofNullable(values.get(each.measure.column()))
          .map(Centre::value)
          .ifPresent(
              value ->
                  figures.add(
                      Figure.of(
                              each.measure.metric(),
                              each.measure.stat(),
                              value.value(),
                              value.origins().stream().findFirst().orElse(first.origin()))
                          .definedAs(definition)
                          .asDerived()));
    }
    keys.stream()
        .flatMap(key -> key.figure().stream())
        .flatMap(gauge -> first.figure(gauge.measure()).stream())
        .forEach(figures::add);
    return new BenchRun(
        id,
        first.origin(),
        BenchRun.Kind.SUMMARY,
        members.stream().map(BenchRun::tool).distinct().collect(Collectors.joining("+")),
        isShared(members, BenchRun::label) ? first.label() : "",
        group.stream().map(Cell::status).min(Comparator.naturalOrder()).orElseThrow(),
        members.size() == 1 ? first.began() : null,
        members.size() == 1 ? first.ended() : null,
        Settings.shared(members.stream().map(BenchRun::settings).toList()),
        figures,
        List.of(),
        isShared(members, run -> Optional.ofNullable(run.link())) ? first.link() : null,
        List.of());
  }

  private static boolean isShared(List<BenchRun> runs, Function<BenchRun, Object> part) {
    return runs.stream().map(part).distinct().count() == 1;
  }

  /** Its configuration's name or, for several, the keys that are no load and no workload. */
  private String name(List<Cell> group, BenchRun member) {
    if (group.stream().map(Cell::config).distinct().count() == 1) {
      return group.get(0).config();
    }
    String name =
        keys.stream()
            .filter(
                key ->
                    !Setting.isValid(key.key())
                        || Setting.isOfServer(key.key())
                        || Setting.isTag(key.key()))
            .map(key -> key.spelt(member))
            .collect(Collectors.joining(", "));
    return name.isEmpty() ? data.title() : name;
  }

  private List<Doubt> remarks(List<List<Cell>> groups) {
    List<Doubt> remarks = new ArrayList<>();
    List<String> pooled =
        groups.stream().flatMap(group -> Points.differences(group).stream()).distinct().toList();
    if (!pooled.isEmpty() && asked.stream().anyMatch(each -> OF_REPEATS.contains(each.statistic))) {
      remarks.add(Remarks.of(Remarks.POOLED, Message.of("shape.pooled").with("names", pooled)));
    }
    SetAside.sentences(
            asked.stream()
                .flatMap(
                    each ->
                        groups.stream()
                            .flatMap(group -> Centres.setAside(group, each.gauge).stream())))
        .forEach(sentence -> remarks.add(Remarks.of(Remarks.INHERITED, sentence)));
    Remarks.caution(data)
        .ifPresent(sentence -> remarks.add(Remarks.of(Remarks.INHERITED, sentence)));
    return remarks;
  }
}
