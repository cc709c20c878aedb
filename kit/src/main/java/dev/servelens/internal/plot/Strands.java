package dev.servelens.internal.plot;

import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.shape.Variable;
import dev.servelens.internal.study.TellingSettings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Parts a study's points by the settings that a plot does not show, so that none is averaged away.
 */
final class Strands {
  private static final String TOOL = Setting.TAG + "tool";
  private static final String PASSAGE = Setting.TAG + "run";

  private final List<StudyData.Point> points;
  private final List<Variable> axes;
  private final List<String> others;
  private final boolean joined;
  private final Map<StudyData.Point, Settings> settings = new HashMap<>();
  private final List<String> chosen = new ArrayList<>();

  Strands(List<StudyData.Point> points, List<Variable> axes, List<String> others, boolean joined) {
    this.points = points;
    this.axes = axes;
    this.others = others;
    this.joined = joined;
    for (StudyData.Point point : points) {
      Settings.Builder all = point.cell.settings().toBuilder();
      all.put(TOOL, point.cell.tool(), Basis.RESULT, Origin.NONE)
          .put(PASSAGE, point.cell.ids().get(0), Basis.RESULT, Origin.NONE);
      all.putIfAbsent(Setting.REQUEST_RATE, Double.POSITIVE_INFINITY, Basis.RESULT, Origin.NONE);
      settings.put(point, all.build());
    }
  }

  List<PlotData.Strand> parted(List<Message> notes) {
    List<String> varying =
        Settings.varying(points.stream().map(this::settingsOf).toList()).stream()
            .filter(name -> !name.equals(PASSAGE))
            .toList();
    for (String name : varying) {
      boolean ofClient = !Setting.isOfServer(name) && !(isOnFigure() && Setting.isOfLoad(name));
      if (ofClient
          && variesWithin(
              name, point -> List.of(strand(point), shown(point, isTracked() || follows(name))))) {
        chosen.add(name);
      }
    }
    // Then whichever setting settles the most, until no two points are in each other's way.
    for (long left = clashes(chosen); left > 0; left = clashes(chosen)) {
      long before = left;
      Optional<String> next =
          varying.stream()
              .min(Comparator.comparingLong(name -> clashes(plus(name))))
              .filter(name -> clashes(plus(name)) < before);
      chosen.add(next.orElse(PASSAGE));
      if (next.isEmpty()) {
        break;
      }
    }
    List<List<StudyData.Point>> strands =
        new ArrayList<>(Performance.grouped(points, this::strand));
    Function<List<StudyData.Point>, Settings> own =
        strand -> settingsOf(strand.get(0)).only(chosen::contains);
    strands.sort(Comparator.comparing(own, Settings.order(strands.stream().map(own).toList())));
    List<String> names = names(strands, strands.stream().map(own).toList());
    List<String> along =
        varying.stream()
            .filter(
                name ->
                    isTracked()
                        && !isAxis(name)
                        && !isOnFigure()
                        && variesWithin(name, point -> List.of(strand(point), shown(point, false))))
            .map(Setting::bare)
            .toList();
    if (!along.isEmpty() && !isAxis("config")) {
      notes.add(
          Message.of("plot.along").with("names", along.stream().limit(Spelling.FEW * 2L).toList()));
    }
    return IntStream.range(0, strands.size())
        .mapToObj(i -> new PlotData.Strand(names.get(i), ordered(strands.get(i))))
        .toList();
  }

  /**
   * The configurations' own names where they tell the strands apart, with any other workload or
   * load.
   */
  private List<String> names(List<List<StudyData.Point>> strands, List<Settings> own) {
    List<String> configs = strands.stream().map(strand -> strand.get(0).cell.config()).toList();
    boolean byConfig =
        strands.size() > 1
            && new HashSet<>(configs).size() == strands.size()
            && strands.stream()
                .allMatch(
                    strand ->
                        strand.stream().map(point -> point.cell.config()).distinct().count() == 1);
    List<String> clients =
        TellingSettings.of(
            own.stream()
                .map(each -> each.only(name -> !Setting.isOfServer(name) && !name.equals(PASSAGE)))
                .toList());
    return byConfig
        ? IntStream.range(0, configs.size())
            .mapToObj(
                i -> configs.get(i) + (clients.get(i).isEmpty() ? "" : " (" + clients.get(i) + ")"))
            .toList()
        : TellingSettings.of(own);
  }

  /** Along a figure, a line follows the load. */
  private List<PlotData.Item> ordered(List<StudyData.Point> strand) {
    Comparator<StudyData.Point> order =
        isOnFigure()
            ? Comparator.comparing(
                point -> point.cell.load(),
                Settings.order(strand.stream().map(point -> point.cell.load()).toList()))
            : Comparator.comparingInt(any -> 0);
    return strand.stream().sorted(order).map(PlotData.Item.class::cast).toList();
  }

  private boolean isOnFigure() {
    return joined && axes.get(0).figure().isPresent();
  }

  /**
   * Along a line or over a grid, a setting that moves with the axes is noted, and parts nothing.
   */
  private boolean isTracked() {
    return joined || axes.size() > 1;
  }

  /**
   * Whether an axis is of the same part as the setting, as a workload's name is with its lengths.
   */
  private boolean follows(String setting) {
    return axes.stream()
        .anyMatch(
            axis ->
                Setting.isValid(axis.key())
                    && !Setting.isTag(axis.key())
                    && Setting.partOf(axis.key()) == Setting.partOf(setting));
  }

  private boolean isAxis(String setting) {
    return axes.stream().anyMatch(axis -> axis.key().equals(setting));
  }

  private Settings settingsOf(StudyData.Point point) {
    return Objects.requireNonNull(settings.get(point));
  }

  private List<String> plus(String name) {
    return Stream.concat(chosen.stream(), Stream.of(name)).toList();
  }

  private Object strand(StudyData.Point point) {
    return settingsOf(point).only(chosen::contains).values();
  }

  /** Its colour and panel, and perhaps its place. */
  private Object shown(StudyData.Point point, boolean placed) {
    Stream<Object> place =
        !placed
            ? Stream.of()
            : isOnFigure()
                ? Stream.of(point.cell.load().values())
                : axes.stream().map(axis -> point.value(axis.name()));
    return Stream.concat(others.stream().map(point::value), place).toList();
  }

  private boolean variesWithin(String name, Function<StudyData.Point, Object> key) {
    return Performance.grouped(points, key).stream()
        .anyMatch(
            alike ->
                alike.stream().map(point -> settingsOf(point).text(name)).distinct().count() > 1);
  }

  /** Points in one place, and configurations on one line along which the server stays the same. */
  private long clashes(List<String> names) {
    Variable x = axes.get(0);
    boolean oneServer =
        joined
            && (isOnFigure()
                || (Setting.isValid(x.key())
                    && !Setting.isOfServer(x.key())
                    && !Setting.isTag(x.key())));
    long clashes = 0;
    for (List<StudyData.Point> line :
        Performance.grouped(
            points,
            point ->
                List.of(settingsOf(point).only(names::contains).values(), shown(point, false)))) {
      clashes += line.size() - line.stream().map(point -> shown(point, true)).distinct().count();
      clashes +=
          oneServer ? line.stream().map(point -> point.cell.config()).distinct().count() - 1 : 0;
    }
    return clashes;
  }
}
