package dev.servelens.internal.compare;

import dev.servelens.internal.compare.CompareTables.Line;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.study.Configuration;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report's comparison of a study's configurations with its baseline. */
public final class CompareReport {
  /** More variants than this are cut to the largest changes; the workbook has them all. */
  private static final int MOST_VARIANTS = 16;

  private CompareReport() {}

  /** Empty when no configuration shares a workload and load with the baseline. */
  public static Part of(Dataset data) {
    Configuration baseline = data.baseline().orElse(null);
    if (baseline == null) {
      return Part.EMPTY;
    }
    Compared compared =
        Comparisons.withBaseline(
            data, baseline, config -> isSameSystem(baseline, config), Terms.DEFAULTS);
    if (compared.isEmpty()) {
      return Part.EMPTY;
    }
    List<Judged> telling = telling(compared);
    List<Line> leading = CompareTables.lines(telling, judged -> judged.leading().stream().toList());
    List<Message> headlines = headlines(compared, telling, baseline.name());
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        new Block.Paragraph(
            Message.of("compare.report.intro")
                .with("baseline", baseline.name())
                .with("count", telling.size())));
    blocks.add(
        new Block.Bullets(
            Stream.concat(headlines.stream(), CompareDocument.warnings(compared).stream())
                .toList()));
    blocks.add(new Block.Picture(Highlights.chart(leading)));
    blocks.add(new Block.Tabular(summary(leading)));
    blocks.add(CompareDocument.method(compared));
    Section section = new Section("comparison", Message.of("compare.report.title"), blocks);
    return new Part(
        headlines,
        List.of(section),
        CompareTables.all(compared).stream().filter(rows -> !rows.isEmpty()).toList());
  }

  /** Another model or machine is not a variant, and another tool times requests differently. */
  private static boolean isSameSystem(Configuration baseline, Configuration other) {
    Set<String> tools = baseline.runs().stream().map(Run::tool).collect(Collectors.toSet());
    return other.runs().stream().map(Run::tool).anyMatch(tools::contains)
        && Stream.of(Setting.MODEL, Setting.HARDWARE)
            .filter(name -> baseline.settings().has(name) && other.settings().has(name))
            .allMatch(name -> baseline.settings().text(name).equals(other.settings().text(name)));
  }

  /** For each variant its highest load with a verdict, since that is where settings tell. */
  private static List<Judged> telling(Compared compared) {
    Comparator<Judged> telling =
        Comparator.comparing(
                (Judged judged) -> judged.leading().orElseThrow().verdict() != Verdict.UNDECIDED)
            .thenComparingDouble(judged -> load(judged, Setting.CONCURRENCY))
            .thenComparingDouble(judged -> load(judged, Setting.REQUEST_RATE));
    List<Judged> usable =
        compared.pairs().stream().filter(judged -> !judged.changes().isEmpty()).toList();
    return Performance.grouped(usable, judged -> judged.pair().b().config()).stream()
        .map(loads -> Collections.max(loads, telling))
        .sorted(
            Comparator.comparingDouble(
                judged -> -Highlights.size(new Line(judged, judged.leading().orElseThrow()))))
        .limit(MOST_VARIANTS)
        .sorted(
            Comparator.comparingDouble(judged -> -judged.leading().orElseThrow().change().centre()))
        .toList();
  }

  private static double load(Judged judged, String name) {
    return judged.pair().b().settings().number(name).orElse(0);
  }

  private static List<Message> headlines(Compared compared, List<Judged> telling, String baseline) {
    List<Message> headlines = new ArrayList<>();
    for (Verdict verdict : List.of(Verdict.BETTER, Verdict.WORSE)) {
      Highlights.strongest(telling, verdict)
          .or(() -> Highlights.strongest(compared.pairs(), verdict))
          .ifPresent(
              line -> headlines.add(Highlights.sentence(line, baseline, line.pair().b().config())));
    }
    if (headlines.isEmpty()) {
      Message none =
          Message.of(
              compared.count(Verdict.UNDECIDED) > 0
                  ? "compare.headline.undecided"
                  : "compare.headline.same");
      headlines.add(none.with("baseline", baseline).with("margin", compared.margin()));
    }
    return headlines;
  }

  private static Rows summary(List<Line> leading) {
    Rows.Builder<Line> rows = Rows.of("variants", Message.of("compare.title.variants"), leading);
    rows.add(Columns.CONFIG, line -> line.pair().b().config());
    rows.add(Column.text("differs", "compare.differs"), line -> changed(line.pair()));
    rows.add(
        Column.text("load", "compare.load"),
        line -> Performance.describeLoad(line.pair().b().settings()));
    boolean oneMetric =
        leading.stream().map(line -> line.change().measure()).distinct().count() == 1;
    rows.add(
        Column.text("metric", "compare.metric").asDetail(oneMetric),
        line -> Derived.label(line.change().measure()));
    Message change =
        oneMetric ? Derived.label(leading.get(0).change().measure()) : Message.of("compare.change");
    return rows.add(
            Column.of("change", change, Column.Type.NUMBER, Unit.CHANGE),
            CompareReport::sourcedChange)
        .add(Column.text("verdict", "compare.verdict"), line -> line.change().verdict())
        .add(Column.text("also", "compare.also"), CompareReport::also)
        .build();
  }

  private static Quantity sourcedChange(Line line) {
    Change change = line.change();
    return new Quantity(
        change.change().centre(),
        Unit.CHANGE,
        Stream.concat(change.a().origins().stream(), change.b().origins().stream()).toList());
  }

  private static List<Message> changed(Pair pair) {
    return pair.knownDifferences().stream()
        .map(
            name ->
                Message.of("compare.moved")
                    .with("name", Setting.label(name))
                    .with("a", pair.a().settings().text(name).orElse("?"))
                    .with("b", pair.b().settings().text(name).orElse("?")))
        .toList();
  }

  /** What the leading metric does not tell: its cost in other metrics, or why it is undecided. */
  private static Object also(Line line) {
    if (line.change().verdict() == Verdict.UNDECIDED) {
      return line.change().reason();
    }
    return Highlights.of(line.judged()).stream()
        .filter(
            change -> change.verdict().isDifferent() && change.verdict() != line.change().verdict())
        .filter(change -> Double.isFinite(change.change().centre()))
        .map(
            change ->
                Message.of("compare.also.item")
                    .with("measure", Derived.label(change.measure()))
                    .with("verdict", change.verdict())
                    .with("change", change.change().centre()))
        .toList();
  }
}
