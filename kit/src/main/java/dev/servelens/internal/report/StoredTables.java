package dev.servelens.internal.report;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rewriter;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.tables.SourceTables;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The tables of {@code report.json}: the report's own, and what it takes to open them as a study.
 */
public final class StoredTables {
  private record Entry(String key, String name, Object value) {}

  private record Owned(@Nullable String run, @Nullable Start start, Figure figure) {}

  private StoredTables() {}

  /** A document of tables alone, with paths relative to the study. */
  public static Document of(Dataset data, List<Rows> shown, List<Doubt> findings) {
    List<Rows> all = new ArrayList<>();
    all.add(SourceTables.files(data));
    all.add(findings(findings, data));
    all.add(study(data));
    shown.stream().filter(rows -> !rows.name().equals("measurements")).forEach(all::add);
    all.add(figures(data));
    all.add(written(data));
    all.addAll(StoredPower.tables(data));
    all.addAll(StoredWords.tables(data));
    if (!data.wishes().metrics().isEmpty()) {
      all.add(ownMetrics(data));
    }
    Set<String> names = new HashSet<>();
    List<Rows> tables = all.stream().filter(rows -> names.add(rows.name())).toList();
    return new Rewriter(new RelativePaths(List.of(data)))
        .document(new Document(Message.verbatim(data.title()), List.of(), List.of(), tables));
  }

  private static Rows findings(List<Doubt> findings, Dataset data) {
    Set<Doubt> read = new HashSet<>(data.facts(Doubt.class));
    return table("findings", findings)
        .add(column("code"), Doubt::code)
        .add(column("severity"), Doubt::severity)
        .add(column("message"), Doubt::message)
        .add(column("advice"), Doubt::advice)
        .add(column("runs"), Doubt::runs)
        .add(column("origins"), Doubt::origins)
        .add(column("spoils"), finding -> finding.spoils().stream().map(Metric::name).toList())
        .add(column("from_reading"), read::contains)
        .build();
  }

  /** The study file's words on the analysis. */
  private static Rows study(Dataset data) {
    Wishes wishes = data.wishes();
    List<Entry> entries = new ArrayList<>(List.of(new Entry("title", "", data.title())));
    wishes.targets().forEach(each -> entries.add(new Entry("targets", "", each.text())));
    wishes.scores().forEach((name, each) -> entries.add(new Entry("scores", name, each.text())));
    wishes
        .thresholds()
        .forEach((name, each) -> entries.add(new Entry("thresholds", name, each.text())));
    wishes.baseline().ifPresent(each -> entries.add(new Entry("baseline", "", each.text())));
    wishes.demand().forEach((name, each) -> entries.add(new Entry("demand", name, each.text())));
    wishes.gpuPrice().ifPresent(price -> entries.add(new Entry("gpu_price", "", price)));
    if (!wishes.currency().isEmpty()) {
      entries.add(new Entry("currency", "", wishes.currency()));
    }
    wishes.zone().ifPresent(zone -> entries.add(new Entry("time_zone", "", zone.getId())));
    wishes.margin().ifPresent(share -> entries.add(new Entry("margin", "", share)));
    wishes.energyRule().ifPresent(each -> entries.add(new Entry("energy_rule", "", each.text())));
    wishes.track().forEach(each -> entries.add(new Entry("track", "", each.text())));
    wishes.names().forEach((name, each) -> entries.add(new Entry("names", name, each.text())));
    wishes
        .pins()
        .all()
        .forEach(pin -> entries.add(new Entry(pin.kind().key(), pin.name(), pin.value().text())));
    return table("study", entries)
        .add(column("key"), Entry::key)
        .add(column("name"), Entry::name)
        .add(column("value"), Entry::value)
        .build();
  }

  /** The figures of runs and starts, with what the wide tables have no room for. */
  private static Rows figures(Dataset data) {
    List<Owned> owned = new ArrayList<>();
    data.starts()
        .forEach(
            start -> start.figures().forEach(figure -> owned.add(new Owned(null, start, figure))));
    data.runs()
        .forEach(
            run -> run.figures().forEach(figure -> owned.add(new Owned(run.id(), null, figure))));
    Rows.Builder<Owned> rows =
        table("figures", owned)
            .add(column("run"), Owned::run)
            .add(
                column("server_file"),
                each -> Optional.ofNullable(each.start()).map(start -> start.origin().file()))
            .add(column("start"), each -> Optional.ofNullable(each.start()).map(Start::number));
    return addFigure(rows.via(Owned::figure)).build();
  }

  private static Rows ownMetrics(Dataset data) {
    return table("own_metrics", data.wishes().metrics())
        .add(column("metric"), Metric::name)
        .add(column("unit"), Metric::unit)
        .add(column("direction"), metric -> metric.direction().name().toLowerCase(Locale.ROOT))
        .add(column("basis"), metric -> metric.basis().stream().map(Metric::name).toList())
        .add(column("title"), Metric::title)
        .build();
  }

  private static Rows written(Dataset data) {
    Rows.Builder<Measurement> rows =
        table("written_figures", data.facts(Measurement.class))
            .add(column("run"), Measurement::run)
            .add(column("role"), Measurement::role);
    addFigure(rows.via(Measurement::figure));
    return rows.addSettings(Measurement::settings).build();
  }

  private static Rows.Builder<Figure> addFigure(Rows.Builder<Figure> rows) {
    Function<Figure, Optional<Metric>> own =
        figure -> Optional.of(figure.metric()).filter(metric -> !metric.isCanonical());
    return rows.add(column("metric"), figure -> figure.metric().name())
        .add(column("stat"), figure -> figure.stat().name())
        .add(column("value"), Figure::value)
        .add(column("unit"), figure -> own.apply(figure).map(Metric::unit))
        .add(
            column("direction"),
            figure ->
                own.apply(figure).map(metric -> metric.direction().name().toLowerCase(Locale.ROOT)))
        .add(column("rounding"), figure -> Optional.of(figure.rounding()).filter(half -> half > 0))
        .add(column("definition"), Figure::definition)
        .add(column("derived"), figure -> Optional.of(true).filter(yes -> figure.derived()))
        .addOrigin(Figure::origin)
        .add(
            column("column"), figure -> Optional.of(figure.origin().column()).filter(at -> at > 0));
  }

  /** A table that no person is shown, so that it needs no words. */
  public static <T> Rows.Builder<T> table(String name, List<T> items) {
    return Rows.of(name, Message.verbatim(""), items);
  }

  public static Column column(String name) {
    return Column.of(name, Message.verbatim(""), Column.Type.TEXT, Unit.NONE);
  }
}
