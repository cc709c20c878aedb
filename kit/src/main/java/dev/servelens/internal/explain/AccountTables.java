package dev.servelens.internal.explain;

import dev.servelens.internal.check.FindingBlocks;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Sourced;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of an {@link Understanding}. */
record AccountTables(Understanding account) {
  private static final int MOST_ITEMS = 8;
  private static final int MOST_DIFFERENCES = 2;
  private static final Column USE = Column.text("use", "explain.use");
  private static final Column FORMAT = Column.text("format", "table.format");
  private static final Column PATTERN = Column.text("pattern", "explain.pattern");
  private static final Column RUNS = Column.integer("run_count", "vocab.runs");
  private static final Column RESTATED = Column.integer("restated", "explain.restated");

  /** The main one first. */
  List<Rows> all() {
    return List.of(
        sources(),
        files(),
        factors(),
        configurations(),
        workloads(),
        columns(),
        FindingBlocks.table(account.doubts()));
  }

  Rows sources() {
    List<List<FileUse>> sources = account.sources();
    IdentityHashMap<List<FileUse>, List<String>> patterns = new IdentityHashMap<>();
    sources.forEach(
        alike ->
            patterns.put(
                alike, account.globs().roughly(alike.stream().map(FileUse::path).toList())));
    return Rows.of("sources", Message.of("explain.sources"), sources)
        .add(USE, alike -> alike.get(0).use())
        .add(PATTERN, patterns::get)
        .add(Column.integer("files", "table.title.files"), List::size)
        .add(FORMAT, alike -> alike.get(0).file().format())
        .add(RUNS, alike -> some(alike.stream().mapToInt(FileUse::runs).sum()))
        .add(RESTATED, alike -> some(alike.stream().mapToInt(FileUse::restated).sum()))
        .build();
  }

  Rows files() {
    return Rows.of("files", Message.of("table.title.files"), account.files())
        .add(Column.text("file", "vocab.file"), each -> each.file().file())
        .add(USE, FileUse::use)
        .add(FORMAT, each -> each.file().format())
        .add(RUNS, FileUse::runs)
        .add(RESTATED, FileUse::restated)
        .add(Column.text("note", "table.note"), each -> each.file().notes())
        .build();
  }

  Rows factors() {
    return Rows.of("factors", Message.of("explain.factors"), account.factors())
        .add(Column.text("factor", "explain.factor"), Varied::name)
        .add(
            Column.text("describes", "explain.describes"),
            factor -> Message.of("explain.part." + factor.part().name().toLowerCase(Locale.ROOT)))
        .add(Column.text("levels", "explain.levels"), factor -> few(brief(factor)))
        .add(
            Column.text("source", "explain.source"),
            factor -> new Sourced(bases(factor), factor.examples()))
        .add(Column.text("example", "explain.example").asDetail(), Varied::examples)
        .add(Column.integer("unknown_in", "explain.unknown_in"), factor -> some(factor.unknown()))
        .add(Column.text("all_levels", "explain.all_levels").asDetail(), AccountTables::texts)
        .add(Column.text("followers", "explain.followers").asDetail(), Varied::followers)
        .build();
  }

  Rows configurations() {
    Dataset data = account.data();
    String baseline = data.baseline().map(ServerConfig::name).orElse("");
    Settings usual = data.baseline().map(ServerConfig::settings).orElse(Settings.EMPTY);
    return Rows.of(
            "configurations",
            Message.of("explain.configurations"),
            data.configurations().stream()
                .sorted(Comparator.comparingInt(config -> -config.runs().size()))
                .toList())
        .add(Columns.CONFIG, ServerConfig::name)
        .add(
            Column.text("against_baseline", "explain.against_baseline"),
            config -> apart(config, usual))
        .add(RUNS, config -> config.runs().size())
        .add(Column.integer("starts", "explain.starts"), config -> some(config.starts().size()))
        .add(
            Column.bool("baseline", "explain.baseline").asDetail(),
            config -> config.name().equals(baseline))
        .build();
  }

  Rows workloads() {
    return Rows.of("workloads", Message.of("explain.workloads"), account.workloads())
        .add(Column.text("workload", "vocab.setting.workload"), cells -> workload(cells.get(0)))
        .add(Column.text("loads", "explain.loads"), AccountTables::loads)
        .add(
            Column.integer("configs", "explain.configurations"),
            cells -> cells.stream().map(Cell::config).distinct().count())
        .add(RUNS, cells -> cells.stream().mapToInt(cell -> cell.runs().size()).sum())
        .build();
  }

  Rows columns() {
    return Rows.of("columns", Message.of("explain.columns"), account.columns())
        .add(Column.text("column", "explain.column"), alike -> alike.get(0).header())
        .add(Column.text("read_as", "explain.read_as"), alike -> alike.get(0).meaning())
        .add(Column.text("unit", "explain.unit"), alike -> alike.get(0).unit())
        .add(
            PATTERN,
            alike -> account.globs().roughly(alike.stream().map(account::path).distinct().toList()))
        .build();
  }

  /**
   * The first few differences. A failed start's count too, though they are no factor of any run.
   */
  private String apart(ServerConfig config, Settings baseline) {
    Settings own = config.settings();
    Settings telling = account.telling(own);
    List<String> names =
        own.names().stream()
            .filter(name -> telling.has(name) || (Setting.isCanonical(name) && baseline.has(name)))
            .filter(
                name ->
                    !Objects.equals(own.value(name), baseline.value(name))
                        && !(Setting.isVariant(name)
                            && config.name().contains(own.text(name).orElseThrow())))
            .sorted(Comparator.comparing(name -> !baseline.has(name)))
            .toList();
    Settings shown = own.only(names.subList(0, Math.min(names.size(), MOST_DIFFERENCES))::contains);
    return shown + (names.size() > MOST_DIFFERENCES ? ", …" : "");
  }

  private Object workload(Cell cell) {
    Settings telling = account.telling(cell.workload());
    Settings shown = telling.isEmpty() ? cell.workload() : telling;
    return shown.isEmpty() ? Message.of("explain.unstated") : shown.toString();
  }

  private static Message loads(List<Cell> cells) {
    List<Message> parts = new ArrayList<>();
    for (String name : Settings.namesIn(cells.stream().map(Cell::load).toList())) {
      List<String> levels =
          cells.stream()
              .flatMap(cell -> Stream.ofNullable(cell.settings().value(name)))
              .distinct()
              .sorted(Values::compare)
              .map(Values::text)
              .toList();
      if (cells.stream().anyMatch(cell -> Performance.shownLoad(cell.settings()).has(name))) {
        parts.add(
            Message.of("explain.load")
                .with("name", Setting.label(name))
                .with("levels", few(levels)));
      }
    }
    return parts.isEmpty() ? Message.of("explain.unstated") : Message.list(parts);
  }

  static List<String> texts(Varied factor) {
    return factor.levels().stream().map(Values::text).toList();
  }

  /** Results, logs and paths are many, and a script or a note is named. */
  static Message bases(Varied factor) {
    List<Object> sources = new ArrayList<>();
    for (Settings.Entry source : factor.sources()) {
      boolean named = source.basis() == Basis.COMMAND || source.basis() == Basis.PROSE;
      sources.add(
          named && source.origin().isKnown() ? lastName(source.origin().file()) : source.basis());
    }
    return Message.list(sources);
  }

  private static String lastName(String path) {
    return path.replaceFirst(".*[/\\\\](?=.)", "");
  }

  /** A model's path is known by its last name. */
  private static List<String> brief(Varied factor) {
    return texts(factor).stream()
        .map(level -> factor.name().equals(Setting.MODEL) ? lastName(level) : level)
        .toList();
  }

  /** The items or, of many, the first few and the last. */
  static Message few(List<?> items) {
    return items.size() <= MOST_ITEMS
        ? Message.list(items)
        : Message.of("explain.many")
            .with("first", items.subList(0, MOST_ITEMS / 2))
            .with("last", items.get(items.size() - 1))
            .with("count", items.size());
  }

  private static Optional<Integer> some(int count) {
    return Optional.of(count).filter(any -> any > 0);
  }
}
