package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.terminal.ToldSettings;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.FigureIndex;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.RunBuilder;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Variants;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Groups a worklog's results into runs.
 *
 * <p>Figures of one table row, list or paragraph form a run for as long as their settings agree and
 * no metric comes twice. An account whose speeds and latencies a fuller one already has is no new
 * run. Runs that the text names differently, with no setting to tell them apart, become variants,
 * so that they never pass for repeats.
 */
final class Experiments {
  static final int REACH = 64;

  private static final int LONGEST_CAPTION = 60;
  private static final Pattern RESULT_FILE =
      Pattern.compile("(?i)\\.(?:jsonl?|csv|tsv|txt|out|log|\\*)$");

  private final IdentityHashMap<Written, String> runIds = new IdentityHashMap<>();
  private final List<Fact> facts = new ArrayList<>();
  private final int used;

  private record Place(int group, String name, Claim.Stance stance, String row) {}

  /** Runs are numbered after the {@code taken} ones of pasted console blocks. */
  Experiments(
      Source source,
      WorklogText page,
      int taken,
      List<Written> written,
      List<Statement> statements,
      Echoes echoes) {
    List<Experiment> all = gather(written);
    Map<Experiment, Experiment> originals = originals(all);
    originals.values().removeIf(echoes::holds);
    if (originals.isEmpty() && taken == 0) {
      // The one speed that a note mentions is what it is about.
      all.stream()
          .filter(Experiment::isOwnSpeed)
          .findFirst()
          .ifPresent(one -> originals.put(one, one));
    }
    List<Experiment> runs = all.stream().filter(one -> originals.get(one) == one).toList();

    Map<Experiment, String> ids = new HashMap<>();
    List<Account> accounts = new ArrayList<>();
    IdentityHashMap<Statement, List<Experiment>> opened =
        runs.stream()
            .collect(
                Collectors.groupingBy(run -> run.first, IdentityHashMap::new, Collectors.toList()));
    for (Statement statement : statements) {
      List<Experiment> own = opened.getOrDefault(statement, List.of());
      for (Experiment run : own) {
        String id = source.runId(taken + accounts.size() + 1);
        ids.put(run, id);
        // The two sides of "212 -> 227" in a row are no repeats.
        String side =
            own.stream().noneMatch(Experiment::isBefore)
                ? ""
                : run.isBefore() ? " before" : " after";
        accounts.add(new Account(run(run, id), statement, (run.name + side).strip()));
      }
      // A failed run has no figure to gather, and one of single requests has none of its own.
      BenchRun row = statement.parsed().run();
      if (own.isEmpty()
          && row != null
          && (isFailedTrial(row, statement) || !row.requests().isEmpty())) {
        accounts.add(
            new Account(
                begin(
                        source.runId(taken + accounts.size() + 1),
                        row.origin(),
                        row,
                        statement.scope())
                    .build(),
                statement,
                statement.name()));
      }
    }
    used = accounts.size();
    Complements joined = new Complements(accounts);
    ids.replaceAll((experiment, id) -> joined.idOf(id));
    List<BenchRun> named = toldApart(joined.accounts(), captions(page, statements));
    facts.addAll(LikeRows.of(Lookalikes.parted(named, joined.accounts(), page, statements)));
    facts.addAll(Passage.of(joined.accounts()));
    for (Experiment one : all) {
      String id = ids.get(originals.get(one));
      if (id != null) {
        one.members.forEach(member -> runIds.put(member, id));
      }
    }
    cite(runs, ids, statements);
  }

  /** A status that is of nothing, such as a ticket's, is no run's. */
  private static boolean isFailedTrial(BenchRun row, Statement statement) {
    return row.status() == BenchRun.Status.FAILED
        && !(row.settings().isEmpty() && row.figures().isEmpty() && statement.name().isEmpty());
  }

  /** The runs, their passages, and the result files that the text names for them. */
  List<Fact> facts() {
    return facts;
  }

  /** How many ids of runs are used up. */
  int runs() {
    return used;
  }

  @Nullable String runOf(Written written) {
    return runIds.get(written);
  }

  private static List<Experiment> gather(List<Written> written) {
    List<Experiment> all = new ArrayList<>();
    Map<Place, List<Experiment>> open = new HashMap<>();
    for (Written figure : written) {
      boolean apart = figure.isOfServer() && figure.statement().form() == Statement.Form.SENTENCE;
      if (figure.claim().role() == Role.RESULT && !apart) {
        Statement statement = figure.statement();
        String name = statement.name();
        BenchRun row = statement.parsed().run();
        List<Experiment> here =
            open.computeIfAbsent(
                new Place(
                    statement.group(), name, figure.claim().stance(), row == null ? "" : row.id()),
                place -> new ArrayList<>());
        // A row is one run, though two of its columns may hold one measure.
        boolean again =
            row != null && !here.isEmpty() && row.figure(figure.figure().measure()).isPresent();
        again |=
            row != null
                && !here.isEmpty()
                && here.get(0).figures.containsKey(figure.figure().measure())
                && here.get(0).settings.values().equals(figure.settings().values());
        if (!joins(here, figure) && !again) {
          Experiment fresh = new Experiment(statement, name);
          fresh.accept(figure);
          here.add(fresh);
          all.add(fresh);
        }
      }
    }
    return all;
  }

  /**
   * A figure joins the latest run of its place, or an earlier one that its own statement opened.
   */
  private static boolean joins(List<Experiment> here, Written figure) {
    int from = here.size() - 1;
    while (from > 0 && here.get(from - 1).isIn(figure.statement())) {
      from--;
    }
    for (int i = Math.max(0, from); i < here.size(); i++) {
      if (here.get(i).accept(figure)) {
        return true;
      }
    }
    return false;
  }

  /** Each account's run: itself, or the fuller account that it restates. Remarks have none. */
  private static Map<Experiment, Experiment> originals(List<Experiment> all) {
    Map<Experiment, Experiment> originals = new HashMap<>();
    FigureIndex<Experiment> known = new FigureIndex<>(REACH);
    for (Experiment one : fullestFirst(all)) {
      Predicate<Experiment> restated = mayRestate(one);
      List<List<Experiment>> sources =
          one.headlines().stream()
              .map(figure -> known.restatedBy(figure).stream().filter(restated).toList())
              .toList();
      Optional<Experiment> single =
          sources.stream()
              .flatMap(List::stream)
              .filter(other -> sources.stream().allMatch(some -> some.contains(other)))
              .findFirst();
      if (single.isPresent()) {
        originals.put(one, single.get());
      } else if (one.isReport() && isNew(one, sources)) {
        originals.put(one, one);
        one.headlines().forEach(figure -> known.add(figure, one));
      }
    }
    return originals;
  }

  /** Reports come before remarks. Each is weighed once, and not at every comparison. */
  private static List<Experiment> fullestFirst(List<Experiment> all) {
    record Weighed(Experiment experiment, boolean report, int fullness) {}
    return all.stream()
        .map(one -> new Weighed(one, one.isReport(), one.fullness()))
        .sorted(
            Comparator.comparing(Weighed::report).thenComparingInt(Weighed::fullness).reversed())
        .map(Weighed::experiment)
        .toList();
  }

  /**
   * Commentary that quotes one known figure is about known runs, as is a later row of rough ones.
   */
  private static boolean isNew(Experiment one, List<List<Experiment>> sources) {
    if (one.isRow() && one.first.parsed().has(Sense.ABOUT)) {
      return sources.stream()
          .flatMap(List::stream)
          .noneMatch(
              other -> other.first.parsed().span().start() < one.first.parsed().span().start());
    }
    return one.isCommentary()
        ? sources.stream().allMatch(List::isEmpty)
        : one.isRow() || sources.stream().anyMatch(List::isEmpty);
  }

  /**
   * Two rows of one table, or two items of one list, are two runs even when their figures agree.
   */
  private static Predicate<Experiment> mayRestate(Experiment again) {
    boolean own = again.isReport() && again.members.get(0).claim().stance() == Claim.Stance.OWN;
    boolean lone =
        again.isRow() && again.headlines().size() == 1 && again.first.theme() != Theme.FINDINGS;
    Settings stated = again.isRow() ? again.settings : again.members.get(0).claim().stated();
    Settings binding = again.fullness() >= 8 || !again.isReport() ? stated : again.settings;
    return original ->
        !(own && again.first.group() == original.first.group())
            && !(lone && original.isRow() && !again.name.equals(original.name))
            && !Likeness.contradict(binding, original.settings);
  }

  /** For each table, by its group, the few words above it; failing those, its place. */
  private static Map<Integer, String> captions(WorklogText page, List<Statement> statements) {
    Map<Integer, String> captions = new HashMap<>();
    Statement above = null;
    for (Statement statement : statements) {
      if (statement.form() == Statement.Form.ROW && !captions.containsKey(statement.group())) {
        String words =
            above == null || above.form() == Statement.Form.ROW
                ? ""
                : page.quote(above.parsed().span()).replaceAll("^[|│┃ ]++|[|│┃ :：]{1,9}+$", "");
        boolean fits =
            !words.isEmpty() && words.length() <= LONGEST_CAPTION && !captions.containsValue(words);
        captions.put(
            statement.group(),
            fits
                ? words
                : statement.section().name()
                    + ":"
                    + page.origin(statement.parsed().span().start()).line());
      }
      above = statement;
    }
    return captions;
  }

  /**
   * The runs, with their labels and then their headings as variants where nothing else parts them.
   * Two tables under one heading that hold the same point go by their captions.
   */
  private static List<BenchRun> toldApart(List<Account> accounts, Map<Integer, String> captions) {
    Map<List<Object>, Set<Integer>> tables = new HashMap<>();
    for (Account one : accounts) {
      if (one.run().kind() == BenchRun.Kind.SUMMARY) {
        tables
            .computeIfAbsent(
                List.of(one.first().section().name(), one.name(), RunIdentity.of(one.run())),
                point -> new HashSet<>())
            .add(one.first().group());
      }
    }
    Set<Integer> alike =
        tables.values().stream()
            .filter(groups -> groups.size() > 1)
            .flatMap(Set::stream)
            .collect(Collectors.toSet());
    List<BenchRun> runs = accounts.stream().map(Account::run).toList();
    Map<String, Variants.Label> labels = new HashMap<>();
    for (Account one : accounts) {
      int group = one.first().group();
      String heading =
          alike.contains(group) ? captions.getOrDefault(group, "") : one.first().section().name();
      labels.put(
          one.run().id(),
          new Variants.Label(
              one.name(),
              heading,
              one.first().form() == Statement.Form.ROW ? group : one.run().id()));
    }
    return Variants.inText(runs, run -> Objects.requireNonNull(labels.get(run.id()))).stream()
        .map(
            run ->
                run.label().isEmpty()
                    ? run.withLabel(run.settings().text(Setting.VARIANT).orElse(""))
                    : run)
        .toList();
  }

  /** A table's row as the table's reader made it, under the settings of the text around it. */
  private static RunBuilder begin(String id, Origin origin, BenchRun row, Settings around) {
    RunBuilder run =
        BenchRun.builder(id, origin, BenchRun.WORKLOG)
            .kind(row.kind())
            .status(row.status())
            .label(row.label())
            .began(row.began())
            .ended(row.ended());
    run.settings().putAll(row.settings()).merge(around);
    row.figures().forEach(run::figure);
    row.requests().forEach(run::request);
    return run;
  }

  private static BenchRun run(Experiment experiment, String id) {
    Origin origin = experiment.members.get(0).figure().origin();
    BenchRun row = experiment.row();
    RunBuilder run =
        row != null
            ? begin(id, origin, row, experiment.settings)
            : BenchRun.builder(id, origin, BenchRun.WORKLOG)
                .kind(BenchRun.Kind.PROSE)
                .label(experiment.name);
    run.settings().merge(experiment.settings);
    experiment.figures.values().stream()
        .filter(
            figure ->
                row == null
                    || (row.figure(figure.measure()).isEmpty()
                        && row.figures().stream()
                            .noneMatch(own -> own.origin().equals(figure.origin()))))
        .forEach(run::figure);
    for (Written member : experiment.members) {
      if (member.figure().metric().equals(Metric.SCORE_POINTS)) {
        run.figure(
            Figure.of(
                Metric.SCORE_MAX_POINTS,
                Stat.VALUE,
                member.claim().whole(),
                member.figure().origin()));
      }
    }
    BenchRun whole = run.build();
    // The text above a table may tell of an earlier test's load.
    return row == null
        ? whole
        : whole.withSettings(
            whole
                .settings()
                .only(
                    name ->
                        row.settings().has(name)
                            || !ToldSettings.isOutdone(whole, name, whole.settings())));
  }

  /** A file belongs to the runs of its own statement, else to those of its section. */
  private void cite(
      List<Experiment> runs, Map<Experiment, String> ids, List<Statement> statements) {
    Map<WorklogSection, List<String>> loose = new HashMap<>();
    for (Statement statement : statements) {
      if (!statement.parsed().hasResults() && !statement.isUnreal()) {
        loose
            .computeIfAbsent(statement.section(), section -> new ArrayList<>())
            .addAll(resultFiles(statement));
      }
    }
    for (Experiment run : runs) {
      List<String> files =
          run.members.stream()
              .flatMap(member -> resultFiles(member.statement()).stream())
              .distinct()
              .toList();
      files = files.isEmpty() ? loose.getOrDefault(run.first.section(), List.of()) : files;
      Origin origin = run.members.get(0).figure().origin();
      files.stream()
          .limit(16)
          .forEach(
              file ->
                  facts.add(
                      new Citation(
                          origin, Objects.requireNonNull(ids.get(run)), Secrets.mask(file))));
    }
  }

  private static List<String> resultFiles(Statement statement) {
    return statement.parsed().files().stream()
        .filter(file -> RESULT_FILE.matcher(file).find() && !file.contains("://"))
        .toList();
  }
}
