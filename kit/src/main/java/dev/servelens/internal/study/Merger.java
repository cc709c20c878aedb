package dev.servelens.internal.study;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The runs that stay, and for each one that goes, the run that speaks for it from then on. */
final class Merger {
  private final Disputes disputes = new Disputes();
  private final Map<String, Run> kept = new LinkedHashMap<>();
  private final Map<String, String> originalOf = new HashMap<>();

  void keep(Run run) {
    kept.put(run.id(), run);
  }

  Optional<Run> kept(String id) {
    return Optional.ofNullable(kept.get(id));
  }

  List<Run> kept() {
    return List.copyOf(kept.values());
  }

  /** The original takes the figures and settings that it lacks from the copy, and lists it. */
  void absorb(String id, Run copy) {
    kept.computeIfPresent(id, (key, original) -> merged(original, copy));
    list(id, copy);
  }

  /** The original lists the other, which covers more than it alone and so gives it nothing. */
  void list(String id, Run other) {
    kept.computeIfPresent(id, (key, original) -> original.alsoStoredAs(other));
    kept.remove(other.id());
    originalOf.put(other.id(), id);
  }

  private Run merged(Run original, Run copy) {
    List<Figure> figures = new ArrayList<>(original.figures());
    if (original.status() != Run.Status.FAILED) {
      copy.figures().stream()
          .filter(figure -> original.figure(figure.measure()).isEmpty())
          .forEach(figures::add);
    }
    // A copy's own flags would set this run apart from repeats that nobody copied.
    Settings offered = copy.settings().only(Setting::isCanonical);
    Run merged =
        original
            .withFigures(figures)
            .withSettings(disputes.settle(List.of(original.settings(), offered), List.of(original)))
            .withLabel(original.label().isEmpty() ? copy.label() : original.label())
            .withRequests(original.requests().isEmpty() ? copy.requests() : original.requests());
    Run.Link link = copy.link();
    if (original.link() == null && link != null && copy.kind() != Run.Kind.PROSE) {
      merged = merged.withLink(link);
    }
    return original.time().isEmpty() ? merged.withTimes(copy.began(), copy.ended()) : merged;
  }

  /** The records with the runs that stay, and with every mention of another turned to them. */
  List<Fact> rewritten(List<Fact> facts) {
    if (originalOf.isEmpty()) {
      return facts;
    }
    List<Fact> result = new ArrayList<>();
    for (Fact fact : facts) {
      if (fact instanceof Run run) {
        kept(run.id()).ifPresent(result::add);
      } else if (fact instanceof Measurement figure && figure.run() != null) {
        result.add(
            new Measurement(figure.figure(), figure.role(), figure.settings(), idOf(figure.run())));
      } else if (fact instanceof Finding finding) {
        result.add(finding.aboutIds(finding.runs().stream().map(this::idOf).distinct().toList()));
      } else {
        result.add(fact);
      }
    }
    result.addAll(disputes.findings());
    return result;
  }

  private String idOf(String id) {
    String original = originalOf.get(id);
    return original == null ? id : idOf(original);
  }
}
