package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Looks for the reasons not to believe a study's numbers. */
public final class Validity {
  private Validity() {}

  /** The validity findings, the worst first. The dataset's own findings are not among them. */
  public static List<Doubt> of(Dataset data) {

    ServerView server = new ServerView(data);
    return Stream.of(
            Evidence.of(data).findings().stream(),
            new CacheChecks(data, server).findings(),
            new ServerChecks(data, server).findings(),
            new QueueChecks(data, server).findings(),
            new LoadChecks(data, server).findings(),
            RepeatChecks.findings(data),
            ProseChecks.findings(data),
            AnswerChecks.findings(data),
            new RequestChecks(data, server).findings(),
            DraftChecks.findings(data, server),
            new GpuChecks(data).findings())
        .flatMap(Function.identity())
        .sorted(Comparator.comparing(Doubt::severity))
        .toList();
  }

  /** The measured figures of a metric that belong to no run, as a metrics dump's do. */
  static Stream<Figure> looseFigures(Dataset data, Metric metric) {
    return data.facts(Measurement.class).stream()
        .filter(each -> each.role() == Role.RESULT && each.run() == null)
        .map(Measurement::figure)
        .filter(figure -> figure.metric().equals(metric) && !figure.stat().equals(Stat.STD));
  }
}
