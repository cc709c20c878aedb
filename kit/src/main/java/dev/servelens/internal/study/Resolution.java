package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives each start and run its effective settings, in the order of {@link Basis}. A start and the
 * runs that it served end with the same server settings, so that they fall into one configuration.
 */
final class Resolution {
  private static final double OTHER_LENGTH = 2.5;

  private final Statements statements;
  private final Declared declared;
  private final Disputes disputes = new Disputes();
  private final Map<String, List<BenchRun>> served = new HashMap<>();
  private final Map<String, Settings> servers = new HashMap<>();

  /** For what is declared of a whole folder, the settings in which some run there belies it. */
  private final Map<Settings, Set<String>> belied = new HashMap<>();

  private Resolution(List<Fact> facts, Statements statements) {
    this.statements = statements;
    this.declared =
        new Declared(
            Facts.of(Declaration.class, facts),
            Facts.of(BenchRun.class, facts),
            statements.places());
    for (BenchRun run : Facts.of(BenchRun.class, facts)) {
      Settings general = declared.of(run, run.label()).general();
      if (!general.isEmpty() && !run.isWritten()) {
        belied.computeIfAbsent(general, key -> new HashSet<>()).addAll(contradicted(general, run));
      }
      BenchRun.Link link = run.link();
      if (link != null) {
        served.computeIfAbsent(link.key(), key -> new ArrayList<>()).add(run);
      }
    }
  }

  static List<Fact> apply(List<Fact> facts, Statements statements) {
    Resolution resolution = new Resolution(facts, statements);
    List<Fact> settled = Facts.changing(Start.class, facts, resolution::settled);
    settled = Facts.changing(BenchRun.class, settled, resolution::settled);
    settled =
        Facts.changing(
            Measurement.class,
            settled,
            figure -> figure.withSettings(figure.settings().with(statements.stated(figure))));
    settled.addAll(resolution.disputes.findings());
    return settled;
  }

  private Start settled(Start start) {
    List<BenchRun> runs = served.getOrDefault(start.key(), List.of());
    List<Settings> sources = new ArrayList<>();
    sources.add(statements.stated(start).only(Setting::isOfServer));
    sources.add(start.settings());
    sources.add(sharedBy(runs, start));
    if (!start.written()) {
      sources.add(declaredOf(start));
      sources.add(statements.spelt(start).only(Setting::isOfServer));
    }
    Settings settled = disputes.settle(sources, runs);
    servers.put(start.key(), settled);
    return start.withSettings(settled);
  }

  /** The server settings on which all the start's runs agree. */
  private Settings sharedBy(List<BenchRun> runs, Start start) {
    return Settings.shared(runs.stream().map(run -> serverClaims(run, start.written())).toList());
  }

  private Settings serverClaims(BenchRun run, boolean keepVariant) {
    return spelt(run).toBuilder()
        .merge(run.settings())
        .merge(statements.stated(run))
        .build()
        .only(name -> Setting.isOfServer(name) && (keepVariant || !name.equals(Setting.VARIANT)));
  }

  /** The log has every flag in effect, so a command adds only settings of the vocabulary. */
  private Settings declaredOf(Start start) {
    Declared.Said said = declared.of(start, "");
    Settings general = said.general();
    if (!Likeness.conflicts(general.only(name -> !Declared.isOfMachine(name)), start.settings())
        .isEmpty()) {
      // The folder's command started some other server, so it can only dispute this one.
      general = general.only(name -> Declared.isOfMachine(name) || start.settings().has(name));
    }
    Settings spelt = statements.spelt(start);
    return general
        .only(name -> !spelt.has(name))
        .with(said.own())
        .only(name -> Setting.isCanonical(name) && Setting.isOfServer(name));
  }

  private BenchRun settled(BenchRun run) {
    BenchRun.Link link = run.link();
    Settings server = link == null ? null : servers.get(link.key());
    Settings own = run.settings();
    if (server != null && !server.has(Setting.VARIANT) && (run.isWritten() || !run.isNamedInText())) {
      own = own.only(name -> !name.equals(Setting.VARIANT));
    }
    Settings settled =
        disputes.settle(
            List.of(
                statements.stated(run),
                server == null ? Settings.EMPTY : server.only(Resolution::passesToRuns),
                own,
                declaredOf(run, server != null),
                spelt(run)),
            List.of(run));
    return run.withSettings(settled);
  }

  /** A server's port, seed and paths would be mistaken for the client's. */
  private static boolean passesToRuns(String name) {
    return Setting.isOfServer(name)
        || name.equals("arg.served_model_name")
        || name.equals("arg.alias");
  }

  /** A folder's declarations fill gaps; they are too far from a run to dispute what it states. */
  private Settings declaredOf(BenchRun run, boolean linked) {
    Declared.Said said = declared.of(run, run.label());
    if (run.isWritten()) {
      Settings called = linked ? Settings.EMPTY : declared.called(run.label());
      return Likeness.contradict(called, run.settings())
          ? Settings.EMPTY
          : called.only(name -> !run.settings().has(name));
    }
    if (said.equals(Declared.Said.NOTHING)) {
      return Settings.EMPTY;
    }
    Settings general = said.general();
    Settings stated = statements.claimed(run);
    Set<String> doubtful = belied.getOrDefault(general, Set.of());
    Settings shown = shown(run);
    // Where other runs belie it, it holds only for those that bear it out.
    Set<Setting.Part> unsure = new HashSet<>();
    Stream.concat(
            contradicted(general, run).stream(), doubtful.stream().filter(name -> !shown.has(name)))
        .forEach(name -> unsure.add(Setting.partOf(name)));
    return general
        .only(
            name ->
                name.equals(Setting.HARDWARE)
                    ? !doubtful.contains(name)
                    : !unsure.contains(Setting.Part.SERVER)
                        && !unsure.contains(Setting.partOf(name)))
        .only(name -> !stated.has(name))
        .with(said.own())
        .only(
            name ->
                Setting.isOfServer(name)
                    ? !linked
                    : Setting.isCanonical(name) || Setting.partOf(name) != Setting.Part.TRIVIA);
  }

  /** What a run's file states, and what the words of its path suggest. */
  private Settings shown(BenchRun run) {
    Settings.Builder hinted = Settings.builder();
    PathNames.spelt(statements.places().words(run))
        .forEach(
            (name, value) -> {
              if (Setting.SUBJECTS.contains(name)) {
                hinted.put(name, value, Basis.PATH, run.origin());
              }
            });
    return hinted.build().with(statements.claimed(run));
  }

  private List<String> contradicted(Settings general, BenchRun run) {
    List<String> names =
        new ArrayList<>(general.isEmpty() ? List.of() : Likeness.conflicts(general, shown(run)));
    double share = RequestSizes.prompt(run) / general.number(Setting.INPUT_LEN).orElse(Double.NaN);
    if (share < 1 / OTHER_LENGTH || share > OTHER_LENGTH) {
      names.add(Setting.INPUT_LEN);
    }
    return names;
  }

  /** A worklog's name says nothing of each experiment in it. */
  private Settings spelt(BenchRun run) {
    return run.isWritten() ? Settings.EMPTY : statements.spelt(run);
  }
}
