package dev.servelens.internal.study;

import dev.servelens.internal.read.worklog.Citation;
import dev.servelens.internal.read.worklog.FigureOwners;
import dev.servelens.internal.read.worklog.SameAccount;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Ties each run that a worklog tells of to the record of the same run, if the study has one: in the
 * result file that the text names, in any file with the same figures, or in a fuller worklog. That
 * record stays, and lists the text as a copy. Where the two disagree, a finding says so.
 */
public final class ProseCheck {
  private static final Comparator<Run> FULLEST_FIRST =
      Comparator.comparingInt((Run run) -> -run.settings().names().size())
          .thenComparingInt(run -> -run.figures().size());

  private final FigureOwners<Run> known = new FigureOwners<>();
  private final NamedFiles named;
  private final Map<String, String> originalOf = new HashMap<>();
  private final Map<String, List<Run>> accounts = new HashMap<>();
  private final Map<String, Settings> serverOf = new HashMap<>();
  private final List<Finding> findings = new ArrayList<>();

  private ProseCheck(List<Citation> citations, List<Run> stored) {
    this.named = new NamedFiles(citations, stored);
    stored.forEach(this::keep);
  }

  public static List<Fact> apply(List<Fact> facts) {
    if (Facts.of(Measurement.class, facts).isEmpty()) {
      return facts;
    }
    Map<Boolean, List<Run>> runs =
        Facts.of(Run.class, facts).stream()
            .collect(Collectors.partitioningBy(run -> run.kind() == Run.Kind.PROSE));
    ProseCheck check =
        new ProseCheck(Facts.of(Citation.class, facts), runs.getOrDefault(false, List.of()));
    runs.getOrDefault(true, List.of()).stream().sorted(FULLEST_FIRST).forEach(check::place);
    List<Fact> checked =
        Facts.changing(
            Measurement.class,
            Facts.changing(Run.class, facts, check::withAccounts),
            check::linked);
    checked = Facts.changing(Start.class, checked, check::withStoredSettings);
    checked.removeIf(
        fact ->
            fact instanceof Citation
                || (fact instanceof Run run && check.originalOf.containsKey(run.id())));
    checked.addAll(check.findings);
    return checked;
  }

  private void keep(Run run) {
    run.figures().stream()
        .filter(SameAccount::isHeadline)
        .forEach(figure -> known.add(figure, run));
  }

  private void place(Run written) {
    Optional<Match> match = byName(written).or(() -> byFigures(written));
    if (match.isEmpty()) {
      keep(written);
      return;
    }
    Run original = match.get().other();
    originalOf.put(written.id(), original.id());
    accounts.computeIfAbsent(original.id(), id -> new ArrayList<>()).add(written);
    if (original.kind() != Run.Kind.PROSE) {
      match
          .get()
          .differing()
          .forEach((said, stored) -> findings.add(figureDiffers(said, stored, original)));
      settingsDiffer(written, original);
      Optional.ofNullable(written.link())
          .ifPresent(
              link ->
                  serverOf.putIfAbsent(link.key(), original.settings().only(Setting.Part.SERVER)));
    }
  }

  private Optional<Match> byName(Run written) {
    boolean certain = named.isOneToOne(written);
    return named.runsFor(written).stream()
        .map(run -> Match.of(written, run))
        .filter(
            match ->
                certain
                    ? match.sameLoad() || !match.agreeing().isEmpty()
                    : match.sameLoad()
                        && !match.agreeing().isEmpty()
                        && match.agreeing().size() >= match.differing().size())
        .max(Match.BY_FIT);
  }

  private Optional<Match> byFigures(Run written) {
    Map<String, Run> candidates = new LinkedHashMap<>();
    for (Figure figure : written.figures()) {
      known.restatedBy(figure).forEach(run -> candidates.putIfAbsent(run.id(), run));
    }
    return candidates.values().stream()
        .filter(
            run ->
                run.kind() != Run.Kind.PROSE
                    || !run.origin().file().equals(written.origin().file()))
        .map(run -> Match.of(written, run))
        .filter(Match::isConvincing)
        .max(Match.BY_FIT);
  }

  private static Finding figureDiffers(Figure said, Figure stored, Run run) {
    Message message =
        Message.of("worklog.finding.figure")
            .with("text", said.origin())
            .with("measure", said.measure())
            .with("said", said.quantity())
            .with("file", stored.origin())
            .with("stored", stored.quantity());
    return disagreement(message, run, List.of(said.origin(), stored.origin()));
  }

  private void settingsDiffer(Run written, Run run) {
    stated(written)
        .entries()
        .forEach(
            (name, said) ->
                run.settings()
                    .entry(name)
                    .filter(
                        stored ->
                            stored.basis() != Basis.INFERRED
                                && SameAccount.differ(name, said.value(), stored.value()))
                    .ifPresent(
                        stored -> {
                          Message message =
                              Message.of("worklog.finding.figure")
                                  .with("text", said.origin())
                                  .with("measure", Setting.label(name))
                                  .with("said", Values.text(said.value()))
                                  .with("file", stored.origin())
                                  .with("stored", Values.text(stored.value()));
                          findings.add(
                              disagreement(message, run, List.of(said.origin(), stored.origin())));
                        }));
  }

  private static Finding disagreement(Message message, Run run, List<Origin> places) {
    return Finding.of("prose_disagrees", Finding.Severity.WARNING, message)
        .advising(Message.of("worklog.finding.figure_advice"))
        .at(places)
        .about(List.of(run));
  }

  /** Names such as a model's are spelt too loosely in prose to be handed to a file's run. */
  private static Settings stated(Run written) {
    return written.settings().only(name -> Setting.isCanonical(name) && !Setting.isTextual(name));
  }

  /** The start that the text tells of beside a stored run had that run's settings. */
  private Start withStoredSettings(Start start) {
    return start.withSettings(
        serverOf.getOrDefault(start.key(), Settings.EMPTY).with(start.settings()));
  }

  private Run withAccounts(Run run) {
    Run merged = run;
    for (Run written : accounts.getOrDefault(run.id(), List.of())) {
      merged =
          merged
              .withSettings(merged.settings().toBuilder().merge(stated(written)).build())
              .alsoStoredAs(written);
      if (run.kind() == Run.Kind.PROSE) {
        List<Figure> figures = new ArrayList<>(merged.figures());
        Run soFar = merged;
        written.figures().stream()
            .filter(figure -> soFar.figure(figure.measure()).isEmpty())
            .forEach(figures::add);
        merged = merged.withFigures(figures);
      }
    }
    return merged;
  }

  /** A figure mentioned in passing is linked too, when just one stored run has its digits. */
  private Measurement linked(Measurement measurement) {
    String run = measurement.run();
    Figure figure = measurement.figure();
    if (run == null
        && measurement.role() == Role.RESULT
        && figure.origin().column() > 0
        && Match.isTelling(figure)) {
      List<String> owners = known.restatedBy(figure).stream().map(Run::id).distinct().toList();
      run = owners.size() == 1 ? owners.get(0) : null;
    }
    return new Measurement(
        figure,
        measurement.role(),
        measurement.settings(),
        run == null ? null : originalOf.getOrDefault(run, run));
  }
}
