package dev.servelens.internal.read.terminal;

import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The commands that hold at a point of a text. */
final class Launches {
  private record Launch(Typed command, Settings settings, List<Signpost> under) {}

  /**
   * A command under such words is for the reader to copy, and started none of the runs in other
   * sections.
   */
  private static final Pattern ADVICE =
      Pattern.compile("(?i)conclusion|recommend|tl;?dr|example|结论|推荐|建议|示例");

  private final Origin file;
  private final Signposts signposts;
  private final Set<Integer> lines = new HashSet<>();
  private final List<Launch> servers = new ArrayList<>();
  private final List<Launch> benchmarks = new ArrayList<>();
  private int lastResult;

  Launches(Origin file, Signposts signposts) {
    this.file = file;
    this.signposts = signposts;
  }

  /**
   * A command replaces those that gave results. Several with no result between are alternatives.
   */
  void accept(Typed command) {
    Optional<Settings> server = command.server(file);
    List<Launch> alike = server.isPresent() ? servers : benchmarks;
    alike.removeIf(old -> old.command.line() < lastResult);
    alike.add(new Launch(command, server.orElseGet(() -> command.engine(file)), signposts.open()));
    if (!alike.stream().allMatch(one -> one.command.isCommented())) {
      alike.removeIf(one -> one.command.isCommented());
    }
    IntStream.rangeClosed(command.line(), command.lastLine()).forEach(lines::add);
  }

  /** Notes that a result begins on this line. A side's command also serves the other side. */
  void reach(int line) {
    int before = lastResult;
    lastResult = line;
    for (List<Launch> alike : List.of(servers, benchmarks)) {
      alike.removeIf(
          launch ->
              launch.under.stream()
                  .anyMatch(
                      one ->
                          hasEnded(one, launch.under.get(launch.under.size() - 1).line() > before)
                              || (ADVICE.matcher(one.text()).find()
                                  && !signposts.open().contains(one))));
    }
  }

  /** Labels have no clear end, so an old one does not take with it a command under a new one. */
  private boolean hasEnded(Signpost above, boolean underNew) {
    return !above.isSide()
        && signposts.hasEndedAt(above.line())
        && !(underNew && above.kind() == Signpost.Kind.LABEL);
  }

  /** What the server's commands agree on, unless the run shows that it had another server. */
  Settings settings(BenchRun run, List<Signpost> path) {
    Optional<String> engine =
        run.settings()
            .text(Setting.ENGINE)
            .or(
                () ->
                    path.stream()
                        .filter(one -> one.level() != 1 && !one.isSentence())
                        .flatMap(
                            one ->
                                NameValues.only(Setting.ENGINE, one.text())
                                    .map(Object::toString)
                                    .stream())
                        .reduce((outer, inner) -> inner));
    List<Launch> clients = nearest(benchmarks, path);
    List<Launch> possible =
        servers.stream()
            .filter(
                launch ->
                    engine.isEmpty()
                        || launch
                            .settings
                            .text(Setting.ENGINE)
                            .map(engine.get()::equals)
                            .orElse(true))
            .filter(launch -> serves(launch.settings, clients))
            .toList();
    boolean offline =
        run.tool().equals(Tool.VLLM_GENERATE.id())
            || benchmarks.stream().anyMatch(launch -> !launch.settings.isEmpty());
    return Settings.shared(
        (offline ? clients : nearest(possible, path)).stream().map(Launch::settings).toList());
  }

  /** Whether the result may be of any of several commands. */
  boolean isOpen(List<Signpost> path) {
    return !disputed(path).isEmpty();
  }

  /** The settings on which the commands that the result may be of disagree. */
  List<String> disputed(List<Signpost> path) {
    return Settings.varying(nearest(servers, path).stream().map(Launch::settings).toList());
  }

  /** The flags of the benchmark that gave the run, however often its command is shown. */
  List<String> flags(BenchRun run, List<Signpost> path) {
    List<List<String>> each =
        nearest(benchmarks, path).stream()
            .map(launch -> launch.command.flags(run))
            .distinct()
            .toList();
    return each.size() == 1 ? each.get(0) : List.of();
  }

  /** Whether a benchmark's command stands below this line. */
  boolean isAskedSince(int line) {
    return benchmarks.stream().anyMatch(launch -> launch.command.line() > line);
  }

  /** Whether a line is of a command, other than the benchmark's that holds now. */
  boolean isOfAnother(int line) {
    return lines.contains(line)
        && !(benchmarks.size() == 1
            && benchmarks.get(0).command.line() <= line
            && line <= benchmarks.get(0).command.lastLine());
  }

  /**
   * Those that stand under most of the words that the result stands under; their nearest count
   * twice.
   */
  private static List<Launch> nearest(List<Launch> launches, List<Signpost> path) {
    // Labels with no result between them stand in a row as often as within each other.
    Predicate<Signpost> shared =
        own ->
            !own.text().isEmpty()
                && path.stream()
                    .anyMatch(
                        one ->
                            one.text().equalsIgnoreCase(own.text())
                                && (one.kind() == Signpost.Kind.HEADING
                                    || one.isSide()
                                    || one.line() != own.line()));
    TreeMap<Long, List<Launch>> byShared =
        launches.stream()
            .collect(
                Collectors.groupingBy(
                    launch ->
                        launch.under.stream().filter(shared).count()
                            + launch.under.stream()
                                .skip(Math.max(0, launch.under.size() - 1))
                                .filter(shared)
                                .count(),
                    TreeMap::new,
                    Collectors.toList()));
    return byShared.isEmpty() ? List.of() : byShared.lastEntry().getValue();
  }

  /** vLLM answers only to the names that it serves; the other engines take any. */
  private boolean serves(Settings server, List<Launch> clients) {
    Optional<String> served = servedName(server);
    return clients.size() != 1
        || served.isEmpty()
        || !Engines.VLLM.equals(server.value(Setting.ENGINE))
        || servedName(clients.get(0).command.asked(file))
            .map(asked -> Likeness.agree(Setting.MODEL, asked, served.get()))
            .orElse(true);
  }

  /** A variable or a placeholder may stand for any name. */
  private static Optional<String> servedName(Settings flags) {
    return flags
        .text("arg.served_model_name")
        .or(() -> flags.text(Setting.MODEL))
        .filter(name -> name.matches("[\\w./:-]++"));
  }
}
