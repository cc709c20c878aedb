package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Looks for the reasons not to believe a study's numbers. */
public final class Validity {
  private Validity() {}

  /** The validity findings, the worst first. The dataset's own findings are not among them. */
  public static List<Finding> of(Dataset data) {
    Threshold.check(data.wishes());
    ServerView server = new ServerView(data);
    return Stream.of(
            IdentityChecks.findings(data),
            new BaselineChecks(data).findings(),
            new CacheChecks(data, server).findings(),
            new LoadChecks(data, server).findings(),
            new RepeatChecks(data).findings(),
            new RequestChecks(data, server).findings(),
            DraftChecks.findings(data, server),
            new GpuChecks(data).findings())
        .flatMap(Function.identity())
        .sorted(Comparator.comparing(Finding::severity))
        .toList();
  }

  /** The findings that spoil a metric, by the id of each run that they concern. */
  public static Map<String, List<Finding>> spoilingByRun(Dataset data) {
    Map<String, List<Finding>> byRun = new HashMap<>();
    Stream.concat(of(data).stream(), data.facts(Finding.class).stream())
        .filter(finding -> !finding.spoils().isEmpty())
        .forEach(
            finding ->
                finding
                    .runs()
                    .forEach(
                        id -> byRun.computeIfAbsent(id, key -> new ArrayList<>()).add(finding)));
    return byRun;
  }

  /** Whether the point's throughput is only the rate at which the client sent. */
  public static boolean isRateBound(Point point, Wishes wishes) {
    return LoadChecks.isRateBound(point, wishes);
  }

  /** The measured figures of a metric that belong to no run, as a metrics dump's do. */
  static Stream<Figure> looseFigures(Dataset data, Metric metric) {
    return data.facts(Measurement.class).stream()
        .filter(each -> each.role() == Role.RESULT && each.run() == null)
        .map(Measurement::figure)
        .filter(figure -> figure.metric().equals(metric) && !figure.stat().equals(Stat.STD));
  }
}
