package dev.servelens.internal.explain;

import dev.servelens.internal.check.Folded;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Field;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.SetAside;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.ColumnReading;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.tables.Findings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a study was understood. The command, the notebook, the report and the written study file all
 * tell of this.
 */
public final class Understanding {
  private final Dataset data;
  private final Map<String, String> paths = new HashMap<>();
  private final List<FileUse> files;
  private final List<Varied> factors;
  private final Globs globs;

  /** The files are those of the whole study, whatever was selected from it. */
  private Understanding(Dataset data) {
    this.data = data;

    this.files = FileUse.all(data.whole());
    files.forEach(each -> paths.put(each.file().file(), each.path()));
    this.factors = Varied.among(Evidence.of(data).cells());
    this.globs = new Globs(files.stream().map(FileUse::path).toList());
  }

  public static Understanding of(Dataset data) {
    return data.once(Understanding.class, Understanding::new);
  }

  Dataset data() {
    return data;
  }

  List<FileUse> files() {
    return files;
  }

  List<Varied> factors() {
    return factors;
  }

  /** Patterns among all the study's files. */
  Globs globs() {
    return globs;
  }

  /** The path within the study of the file that a record came from. */
  String path(Fact fact) {
    return path(fact.origin());
  }

  String path(Origin place) {
    return paths.getOrDefault(place.file(), place.file());
  }

  /** The files of one use and format, those that gave runs first. */
  List<List<FileUse>> sources() {
    return Performance.grouped(files, each -> List.of(each.use(), each.file().format())).stream()
        .sorted(Comparator.comparing(alike -> alike.get(0).use()))
        .toList();
  }

  /** The cells of each workload. */
  List<List<Cell>> workloads() {
    return List.copyOf(
        Performance.grouped(Evidence.of(data).cells(), cell -> cell.workload().values()));
  }

  /** The factors' values among some settings. */
  Settings telling(Settings settings) {
    return settings.only(name -> factors.stream().anyMatch(factor -> factor.name().equals(name)));
  }

  /** The columns of the tables that gave runs, by their name and what they were taken for. */
  List<List<ColumnReading>> columns() {
    Set<String> counted =
        data.runs().stream().map(run -> run.origin().file()).collect(Collectors.toSet());
    List<ColumnReading> readings =
        data.facts(ColumnReading.class).stream()
            .filter(each -> counted.contains(each.origin().file()))
            .toList();
    return List.copyOf(
        Performance.grouped(readings, each -> List.of(each.header(), each.meaning(), each.unit())));
  }

  /** For each setting that no file states, the runs in which it was inferred. */
  Map<String, List<BenchRun>> inferred() {
    Map<String, List<BenchRun>> runs = new TreeMap<>(Setting.ORDER);
    for (BenchRun run : data.runs()) {
      Columns.inferred(run.settings())
          .forEach(name -> runs.computeIfAbsent(name, key -> new ArrayList<>()).add(run));
    }
    return runs;
  }

  /** The doubts that reading and joining raised, the worst first. */
  List<Doubt> doubts() {
    return Folded.findings(
        Findings.ofReading(data).stream().sorted(Comparator.comparing(Doubt::severity)).toList());
  }

  /** The runs that are listed and do not count towards their cell's speed. */
  Stream<SetAside> setAside() {
    return Evidence.of(data).cells().stream()
        .flatMap(cell -> cell.setAside(Field.speedOf(List.of(cell))).stream());
  }
}
