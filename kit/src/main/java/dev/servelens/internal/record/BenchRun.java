package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark point: its settings and one figure per metric and stat.
 *
 * @param id the path within the study and the record's position
 * @param tool what measured it, such as {@code vllm-bench} or {@code llama-bench}
 * @param label the name that the file gives this row, or empty
 * @param began when the load began, if the file says
 * @param ended when the load ended or the result was written, if the file says
 * @param link the server start that served it; set by joining
 * @param copies other places where the same run is stored; set by joining
 */
public record BenchRun(
    String id,
    Origin origin,
    Kind kind,
    String tool,
    String label,
    Status status,
    @Nullable Moment began,
    @Nullable Moment ended,
    Settings settings,
    List<Figure> figures,
    List<Request> requests,
    @Nullable Link link,
    List<Origin> copies)
    implements Fact {

  /** The tool of the runs that a worklog tells of. */
  public static final String WORKLOG = "worklog";

  /** How directly a record speaks for its run; of two copies the earlier kind is kept. */
  public enum Kind {
    /** The benchmark tool's own output. */
    RESULT,
    /** A row of a table, or a summary, that may restate other files. */
    SUMMARY,
    /** Grouped from a worklog, whose figures are listed as {@link Measurement}s. */
    PROSE
  }

  /** Whether all, some or none of the requests succeeded. */
  public enum Status implements Coded {
    OK,
    PARTIAL,
    FAILED;

    @Override
    public String labelPrefix() {
      return "vocab.status";
    }

    @Override
    public Tone tone() {
      return this == OK ? Tone.GOOD : this == PARTIAL ? Tone.WARN : Tone.BAD;
    }
  }

  /** A run's tie to a server start, by the log's file and the start's number in it. */
  public record Link(String file, int start, LinkedBy by) {
    /** Equal to its start's {@link Start#key}. */
    public String key() {
      return file + "#" + start;
    }
  }

  /** The evidence on which a run was tied to its start. */
  public enum LinkedBy implements Coded {
    STUDY_FILE,
    SAME_FILE,
    TIME,
    NAME,
    LABEL,
    FOLDER;

    @Override
    public String labelPrefix() {
      return "vocab.linked_by";
    }
  }

  public BenchRun {
    figures = List.copyOf(figures);
    requests = List.copyOf(requests);
    copies = List.copyOf(copies);
  }

  public static RunBuilder builder(String id, Origin origin, String tool) {
    return new RunBuilder(id, origin, tool);
  }

  /** The figure of a wide table's column; where there are both, the value rather than the mean. */
  public Optional<Figure> figure(Measure measure) {
    Figure found = null;
    for (Figure figure : figures) {
      if (figure.metric().name().equals(measure.metric().name())) {
        if (figure.stat().equals(measure.stat())) {
          return Optional.of(figure);
        }
        if (measure.stat().isPlain() && figure.stat().isPlain()) {
          found = figure;
        }
      }
    }
    return Optional.ofNullable(found);
  }

  public Optional<Figure> figure(Metric metric) {
    return figure(Measure.of(metric));
  }

  public OptionalDouble value(Measure measure) {
    Optional<Figure> figure = figure(measure);
    return figure.isPresent() ? OptionalDouble.of(figure.get().value()) : OptionalDouble.empty();
  }

  public OptionalDouble value(Metric metric) {
    return value(Measure.of(metric));
  }

  /** Whether a person wrote it into a worklog, be it as prose or as a table's row. */
  public boolean isWritten() {
    return kind == Kind.PROSE || tool.equals(WORKLOG);
  }

  /** Whether its name is a person's heading or label, which is kept as it is written. */
  public boolean isNamedInText() {
    return isWritten() || settings.entry(Setting.VARIANT).filter(name -> name.basis() == Basis.PROSE).isPresent();
  }

  /** When it ran: the beginning if known, else the end. */
  public Optional<Moment> time() {
    return Optional.ofNullable(began != null ? began : ended);
  }

  /** This run as one that a document tells of, under another id. */
  public BenchRun asWritten(String other) {
    return new BenchRun(
        other,
        origin,
        Kind.SUMMARY,
        WORKLOG,
        label,
        status,
        began,
        ended,
        settings,
        figures,
        requests,
        link,
        copies);
  }

  public BenchRun withId(String other) {
    return new BenchRun(other, origin, kind, tool, label, status, began, ended, settings, figures, requests, link, copies);
  }

  public BenchRun withSettings(Settings other) {
    return new BenchRun(
        id, origin, kind, tool, label, status, began, ended, other, figures, requests, link,
        copies);
  }

  public BenchRun withFigures(List<Figure> other) {
    return new BenchRun(
        id, origin, kind, tool, label, status, began, ended, settings, other, requests, link,
        copies);
  }

  /** This run, with the other's figures of the measures that it lacks. A failed run takes none. */
  public BenchRun withFiguresOf(BenchRun other) {
    Stream<Figure> lacking =
        other.figures.stream().filter(each -> figure(each.measure()).isEmpty());
    return status == Status.FAILED
        ? this
        : withFigures(Stream.concat(figures.stream(), lacking).toList());
  }

  public BenchRun withTimes(@Nullable Moment from, @Nullable Moment to) {
    return new BenchRun(
        id, origin, kind, tool, label, status, from, to, settings, figures, requests, link, copies);
  }

  public BenchRun withLink(Link other) {
    return new BenchRun(
        id, origin, kind, tool, label, status, began, ended, settings, figures, requests, other,
        copies);
  }

  public BenchRun withLabel(String other) {
    return new BenchRun(
        id, origin, kind, tool, other, status, began, ended, settings, figures, requests, link,
        copies);
  }

  /** This run, listing the other and the other's copies as its own. */
  public BenchRun alsoStoredAs(BenchRun copy) {
    List<Origin> more = new ArrayList<>(copies);
    more.add(copy.origin);
    more.addAll(copy.copies);
    return new BenchRun(
        id, origin, kind, tool, label, status, began, ended, settings, figures, requests, link,
        more);
  }

  public BenchRun withRequests(List<Request> other) {
    return new BenchRun(
        id, origin, kind, tool, label, status, began, ended, settings, figures, other, link,
        copies);
  }
}
