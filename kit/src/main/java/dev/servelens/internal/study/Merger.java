package dev.servelens.internal.study;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The runs that stay, what they take from those that go, and where the two disagree. */
final class Merger {
  private final Disputes disputes = new Disputes();
  private final List<Finding> findings = new ArrayList<>();
  private final Map<String, Run> kept = new HashMap<>();
  private final Map<String, String> originalOf = new HashMap<>();
  private final Map<String, List<Settings>> rowsByFile = new HashMap<>();
  private final Map<String, List<String>> sweptByFile = new HashMap<>();

  /**
   * By the key of a start that a worklog tells of, the settings of the stored run that it served.
   */
  private final Map<String, Settings> servers = new HashMap<>();

  Merger(List<Run> runs) {
    for (Run run : runs) {
      kept.put(run.id(), run);
      if (run.kind() == Run.Kind.SUMMARY) {
        rowsByFile
            .computeIfAbsent(run.origin().file(), file -> new ArrayList<>())
            .add(run.settings());
      }
    }
  }

  /** The run that now speaks for this one, with all that it has taken so far. */
  Run current(Run run) {
    return kept.getOrDefault(idOf(run.id()), run);
  }

  boolean isGone(Run run) {
    return originalOf.containsKey(run.id());
  }

  static boolean isStoredIn(Run run, String file) {
    return run.copies().stream().anyMatch(copy -> copy.file().equals(file));
  }

  /** As {@link #absorb(Run, Run)}, with a finding for whatever a lower source misstates. */
  void absorb(Match match) {
    Run original = match.original();
    Run copy = match.other();
    if (match.isCheck()) {
      match
          .differing()
          .forEach(
              (said, stored) ->
                  disagree(
                      match,
                      said.measure(),
                      said.origin(),
                      said.quantity(),
                      stored.origin(),
                      stored.quantity()));
    }
    if (match.isCheck() && copy.isWritten()) {
      for (String name : Likeness.conflicts(offered(copy, original), original.settings())) {
        Settings.Entry said = copy.settings().entry(name).orElseThrow();
        Settings.Entry stored = original.settings().entry(name).orElseThrow();
        disagree(
            match,
            Setting.label(name),
            said.origin(),
            Values.text(said.value()),
            stored.origin(),
            Values.text(stored.value()));
      }
      Optional.ofNullable(copy.link())
          .ifPresent(
              link ->
                  servers.putIfAbsent(link.key(), original.settings().only(Setting.Part.SERVER)));
    }
    absorb(original, copy);
  }

  /**
   * The original takes what it lacks from the copy, and lists it. From prose a file takes only
   * settings.
   */
  void absorb(Run original, Run copy) {
    Run merged = described(current(original), copy);
    if (merged.status() != Run.Status.FAILED && (!copy.isWritten() || original.isWritten())) {
      merged =
          merged.withFigures(
              Stream.concat(merged.figures().stream(), lacking(merged, copy)).toList());
    }
    kept.put(original.id(), copy.isWritten() ? merged : completed(merged, copy));
    list(original, copy);
  }

  /**
   * Repeats take the settings of the row that stands for them all, unless they have rows of their
   * own.
   */
  void describe(List<Run> repeats, Run row) {
    if (repeats.stream().filter(run -> isStoredIn(current(run), row.origin().file())).count()
        == 1) {
      repeats.forEach(run -> kept.put(run.id(), described(current(run), row)));
    }
  }

  /** The original lists the other, which covers more than it alone and so gives it no figure. */
  void list(Run original, Run other) {
    kept.put(original.id(), current(original).alsoStoredAs(other));
    originalOf.put(other.id(), original.id());
  }

  /** The records with the runs that stay, and with every mention of another turned to them. */
  List<Fact> rewritten(List<Fact> facts) {
    if (originalOf.isEmpty()) {
      return facts;
    }
    List<Fact> result = new ArrayList<>();
    for (Fact fact : facts) {
      if (fact instanceof Run run) {
        if (!isGone(run)) {
          result.add(current(run));
        }
      } else if (fact instanceof Start start && start.written()) {
        result.add(
            start.withSettings(
                servers.getOrDefault(start.key(), Settings.EMPTY).with(start.settings())));
      } else if (fact instanceof Measurement figure && figure.run() != null) {
        result.add(
            new Measurement(figure.figure(), figure.role(), figure.settings(), idOf(figure.run())));
      } else if (fact instanceof Finding finding) {
        result.add(finding.aboutIds(finding.runs().stream().map(this::idOf).distinct().toList()));
      } else {
        result.add(fact);
      }
    }
    result.addAll(findings);
    result.addAll(disputes.findings());
    return result;
  }

  private String idOf(String id) {
    return originalOf.getOrDefault(id, id);
  }

  private static Stream<Figure> lacking(Run original, Run copy) {
    return copy.figures().stream().filter(figure -> original.figure(figure.measure()).isEmpty());
  }

  private Run described(Run original, Run copy) {
    Settings offered = offered(copy, original);
    return original.withSettings(
        copy.isWritten()
            ? original.settings().toBuilder().merge(offered).build()
            : disputes.settle(List.of(original.settings(), offered), List.of(original)));
  }

  /**
   * Prose spells names, such as a model's, too loosely to hand them on. A copy's own flags would
   * set a run apart from repeats that nobody copied, so only those that a table varies are taken,
   * and only where no log can say.
   */
  private Settings offered(Run copy, Run original) {
    if (copy.isWritten()) {
      return copy.settings().only(name -> Setting.isCanonical(name) && !Setting.isTextual(name));
    }
    List<String> swept =
        original.link() != null || copy.link() != null
            ? List.of()
            : sweptByFile.computeIfAbsent(
                copy.origin().file(),
                file -> Settings.varying(rowsByFile.getOrDefault(file, List.of())));
    return copy.settings()
        .only(
            name ->
                Setting.isCanonical(name)
                    || (Setting.isOfServer(name)
                        && !name.equals(Setting.VARIANT)
                        && swept.contains(name)));
  }

  private static Run completed(Run original, Run copy) {
    Run merged =
        original
            .withLabel(original.label().isEmpty() ? copy.label() : original.label())
            .withRequests(original.requests().isEmpty() ? copy.requests() : original.requests());
    Run.Link link = copy.link();
    if (original.link() == null && link != null) {
      merged = merged.withLink(link);
    }
    return original.time().isEmpty() ? merged.withTimes(copy.began(), copy.ended()) : merged;
  }

  private void disagree(
      Match match, Object what, Origin text, Object said, Origin file, Object stored) {
    Message message =
        Message.of("worklog.finding.figure")
            .with("text", text)
            .with("measure", what)
            .with("said", said)
            .with("file", file)
            .with("stored", stored);
    String code = match.other().isWritten() ? "prose_disagrees" : "table_disagrees";
    findings.add(
        Finding.of(code, Finding.Severity.WARNING, message)
            .advising(Message.of("worklog.finding.figure_advice"))
            .at(List.of(text, file))
            .about(List.of(match.original())));
  }
}
